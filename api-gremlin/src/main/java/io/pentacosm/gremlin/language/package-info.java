/** Scripts and bytecode, checked and made ready to run. gremlin-core builds the traversals. */
@NullMarked
package io.pentacosm.gremlin.language;

import org.jspecify.annotations.NullMarked;
