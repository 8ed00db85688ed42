/** The Gremlin API: Apache TinkerPop's WebSocket protocol over the containers of an account. */
@NullMarked
package io.pentacosm.gremlin;

import org.jspecify.annotations.NullMarked;
