/** A container's definition as JSON, and the settings of core that it stands for. */
@NullMarked
package io.pentacosm.nosql.definition;

import org.jspecify.annotations.NullMarked;
