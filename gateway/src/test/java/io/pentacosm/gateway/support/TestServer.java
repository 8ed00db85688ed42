package io.pentacosm.gateway.support;

import io.pentacosm.gateway.Pentacosm;
import io.pentacosm.gateway.server.Keys;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;

/** The server that tests share. Tests keep apart by using names from {@link #uniqueName}. */
public final class TestServer {
    public static final String SECONDARY_KEY = Keys.random();
    public static final String READ_ONLY_KEY = Keys.random();

    /** A well-formed key that opens nothing. */
    public static final String WRONG_KEY = Keys.random();

    private static final AtomicInteger NAMES = new AtomicInteger();

    private TestServer() {}

    /** Started on first use, in memory and on free ports. It lives as long as the JVM: never close it. */
    public static Pentacosm shared() {
        return Shared.SERVER;
    }

    /** The shared server's settings, for a test that needs a server of its own, and closes it. */
    public static Pentacosm.Builder builder() {
        return (hasStore() ? Pentacosm.onStore(newStoreUrl()) : Pentacosm.inMemory())
                .secondaryKey(SECONDARY_KEY)
                .readOnlyKey(READ_ONLY_KEY);
    }

    /** Whether {@code -Dpostgresql.url} names a database, in which case test servers keep their data there. */
    public static boolean hasStore() {
        return System.getProperty("postgresql.url") != null;
    }

    /** The URL of an empty store: a new schema in that database. */
    public static String newStoreUrl() {
        String url = Objects.requireNonNull(
                System.getProperty("postgresql.url"), "Give -Dpostgresql.url, or use .ci/postgresql");
        return url + (url.contains("?") ? "&" : "?") + "currentSchema=test_"
                + UUID.randomUUID().toString().replace("-", "");
    }

    /** The prefix and a number. With a prefix of lower-case letters, every API takes it unquoted. */
    public static String uniqueName(String prefix) {
        return prefix + NAMES.incrementAndGet();
    }

    private static final class Shared {
        static final Pentacosm SERVER = builder().start();
    }
}
