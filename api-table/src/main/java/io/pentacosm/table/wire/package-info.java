/** Requests, replies and errors as they travel: paths, JSON payloads and multipart batches. */
@NullMarked
package io.pentacosm.table.wire;

import org.jspecify.annotations.NullMarked;
