/** The commands of {@code pentacosm}, one class each. */
@NullMarked
package io.pentacosm.gateway.cli;

import org.jspecify.annotations.NullMarked;
