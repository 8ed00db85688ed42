/** Open cursors. They live in the server that opened them. */
@NullMarked
package io.pentacosm.mongo.cursor;

import org.jspecify.annotations.NullMarked;
