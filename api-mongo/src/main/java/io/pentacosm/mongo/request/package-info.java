/** From a command document to its handler: the table of commands, and the checks that all of them get. */
@NullMarked
package io.pentacosm.mongo.request;

import org.jspecify.annotations.NullMarked;
