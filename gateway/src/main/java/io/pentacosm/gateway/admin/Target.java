package io.pentacosm.gateway.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pentacosm.core.Account;
import io.pentacosm.core.Container;
import java.net.URLEncoder;

/** What an operation acts on. An empty name is none. */
public record Target(String database, String container) {
    public static final Target ACCOUNT = new Target("", "");

    Container in(Account account) {
        return account.container(database, container);
    }

    String query() {
        return "?database=" + URLEncoder.encode(database, UTF_8) + "&container=" + URLEncoder.encode(container, UTF_8);
    }

    @Override
    public String toString() {
        return container.isEmpty() ? database : database + "/" + container;
    }
}
