/** The two ways in: {@link io.pentacosm.gateway.Main} for the command line, and {@link io.pentacosm.gateway.Pentacosm} for a server inside your own JVM. */
@NullMarked
package io.pentacosm.gateway;

import org.jspecify.annotations.NullMarked;
