/** What servers that share a store must agree on: who is there, which catalog they have seen, and who runs the jobs. */
@NullMarked
package io.pentacosm.core.peers;

import org.jspecify.annotations.NullMarked;
