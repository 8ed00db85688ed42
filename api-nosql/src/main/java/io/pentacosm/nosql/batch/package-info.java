/** Transactional batches and bulk requests, in JSON and in the .NET SDK's binary form. */
@NullMarked
package io.pentacosm.nosql.batch;

import org.jspecify.annotations.NullMarked;
