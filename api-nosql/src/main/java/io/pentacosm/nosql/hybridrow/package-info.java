/** As much of Microsoft's HybridRow format as batches need: flat rows of scalars, in RecordIO streams. */
@NullMarked
package io.pentacosm.nosql.hybridrow;

import org.jspecify.annotations.NullMarked;
