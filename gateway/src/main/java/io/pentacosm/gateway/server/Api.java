package io.pentacosm.gateway.server;

import java.util.Locale;

/** The five APIs. Each has a port of its own, which by default is the official emulator's. */
public enum Api {
    NOSQL("NoSQL", 8081),
    MONGO("MongoDB", 10255),
    CASSANDRA("Cassandra", 10350),
    GREMLIN("Gremlin", 8901),
    TABLE("Table", 8902);

    private final String title;
    private final int defaultPort;

    Api(String title, int defaultPort) {
        this.title = title;
        this.defaultPort = defaultPort;
    }

    /** The name that people use. */
    public String title() {
        return title;
    }

    /** The name in options and metrics. */
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    public int defaultPort() {
        return defaultPort;
    }
}
