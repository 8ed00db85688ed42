package io.pentacosm.gateway.cli;

import io.pentacosm.core.error.CoreException;
import io.pentacosm.gateway.admin.Target;

/** Reads {@code DB/CONTAINER}. */
final class Targets {
    static final String LABEL = "DB/CONTAINER";

    private Targets() {}

    static Target container(String text) {
        Target target = databaseOrContainer(text);
        if (target.container().isEmpty()) {
            throw CoreException.invalid("'" + text + "' must name a database and a container, as in shop/orders.");
        }
        return target;
    }

    static Target databaseOrContainer(String text) {
        String[] names = text.split("/", 2);
        return new Target(names[0], names.length == 2 ? names[1] : "");
    }
}
