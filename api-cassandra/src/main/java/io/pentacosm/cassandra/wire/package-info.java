/** The native protocol, version 4: frames, login, requests and replies. */
@NullMarked
package io.pentacosm.cassandra.wire;

import org.jspecify.annotations.NullMarked;
