/** The running server: its data folder, keys, certificate and ports, and the five adapters behind them. */
@NullMarked
package io.pentacosm.gateway.server;

import org.jspecify.annotations.NullMarked;
