package io.pentacosm.gateway.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.Map;

/** All that a command knows of the process around it. Results go to {@code out}, progress and errors to {@code err}. */
public record Terminal(InputStream in, OutputStream out, PrintWriter err, Map<String, String> environment) {
    PrintWriter text() {
        return new PrintWriter(out, true, UTF_8);
    }
}
