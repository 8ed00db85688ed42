/** MongoDB's error codes, and the one place where other failures become them. */
@NullMarked
package io.pentacosm.mongo.error;

import org.jspecify.annotations.NullMarked;
