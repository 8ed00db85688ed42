package io.pentacosm.gateway.cli;

import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.server.Endpoints;
import java.io.PrintWriter;

/** What {@code serve} prints once it is ready: how to connect. */
record Banner(Endpoints endpoints, String dataLocation) {
    void print(PrintWriter out) {
        var text = new StringBuilder(
                "Pentacosm %s is ready. Its data is in %s.%n%n".formatted(Commands.Version.number(), dataLocation));
        for (Api api : Api.values()) {
            String login = api == Api.GREMLIN ? "  (user /dbs/DATABASE/colls/GRAPH, password: the key)" : "";
            text.append(row(api.title(), endpoints.connectionString(api) + login));
        }
        text.append(row("Key", endpoints.key()));
        text.append(row("Explorer", endpoints.explorerLink()));
        out.println(text);
        out.printf(
                "Every port %s TLS. The certificate is at %s/_explorer/emulator.pem%n",
                endpoints.tls() ? "takes only" : "also takes", endpoints.url(Api.NOSQL));
    }

    private static String row(String label, String value) {
        return "  %-10s %s%n".formatted(label, value);
    }
}
