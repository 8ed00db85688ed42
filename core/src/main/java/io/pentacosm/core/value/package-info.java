/** BSON values: reading them from bytes, the types that BSON lacks, and their order. */
@NullMarked
package io.pentacosm.core.value;

import org.jspecify.annotations.NullMarked;
