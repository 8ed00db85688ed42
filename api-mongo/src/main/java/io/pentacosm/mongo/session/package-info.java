/** Logical sessions, with their transactions and retryable writes. They live in the server that first saw them. */
@NullMarked
package io.pentacosm.mongo.session;

import org.jspecify.annotations.NullMarked;
