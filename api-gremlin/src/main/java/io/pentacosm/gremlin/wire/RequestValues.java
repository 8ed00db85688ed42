package io.pentacosm.gremlin.wire;

import java.io.IOException;

/** Rules for the values in a request, whatever its format. Requests are decoded before the login is known. */
final class RequestValues {
    /** Above what the steps may nest, so that their limit is the one that a user meets. */
    static final int MAX_NESTING = 256;

    private RequestValues() {}

    /** Drivers before 3.5 may send {@code incr} and {@code decr}. */
    static String orderName(String sent) {
        return switch (sent) {
            case "incr" -> "asc";
            case "decr" -> "desc";
            default -> sent;
        };
    }

    /** Finds a class, as strategies and {@code typeOf} name them, without running any of its code. */
    static Class<?> classNamed(String name) throws IOException {
        try {
            if (name.startsWith("java.") || name.startsWith("org.apache.tinkerpop.gremlin.")) {
                return Class.forName(name, false, RequestValues.class.getClassLoader());
            }
        } catch (ClassNotFoundException | LinkageError missing) {
            throw new IOException("There is no class named " + name, missing);
        }
        throw new IOException("The class " + name + " is not supported");
    }
}
