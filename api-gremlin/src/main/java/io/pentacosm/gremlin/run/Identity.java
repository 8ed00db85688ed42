package io.pentacosm.gremlin.run;

import io.pentacosm.core.host.Access;

/** What a connection's login chose: one graph, and what its key allows there. */
public record Identity(String database, String graph, Access access) {}
