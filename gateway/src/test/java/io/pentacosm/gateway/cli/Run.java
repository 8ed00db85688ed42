package io.pentacosm.gateway.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pentacosm.gateway.Pentacosm;
import io.pentacosm.gateway.server.Api;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import java.util.stream.Stream;

/** The outcome of a command that was run in this JVM. */
record Run(int status, String out, String err) {
    static Run of(Map<String, String> environment, Object... arguments) {
        return withInput("", environment, arguments);
    }

    /** Runs a command that finds the server, and its key, in the environment. */
    static Run against(Pentacosm server, Object... arguments) {
        return of(environmentOf(server), arguments);
    }

    static Map<String, String> environmentOf(Pentacosm server) {
        return Map.of("PENTACOSM_URL", server.endpoints().url(Api.NOSQL), "PENTACOSM_KEY", server.key());
    }

    static Run withInput(String input, Map<String, String> environment, Object... arguments) {
        var out = new ByteArrayOutputStream();
        var err = new StringWriter();
        var terminal = new Terminal(
                new ByteArrayInputStream(input.getBytes(UTF_8)), out, new PrintWriter(err), environment, false);
        int status =
                Commands.run(terminal, Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
        return new Run(status, out.toString(UTF_8), err.toString());
    }

    Run succeeds() {
        assertThat(status).as(err).isZero();
        return this;
    }

    void failsInOneLine(String... phrases) {
        assertThat(status).isNotZero();
        assertThat(err).startsWith("pentacosm: ").hasLineCount(1).contains(phrases);
    }
}
