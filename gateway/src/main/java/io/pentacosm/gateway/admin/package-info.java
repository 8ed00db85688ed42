/** The route {@code /_admin/}, which the explorer and the commands use for what none of the five APIs offers. */
@NullMarked
package io.pentacosm.gateway.admin;

import org.jspecify.annotations.NullMarked;
