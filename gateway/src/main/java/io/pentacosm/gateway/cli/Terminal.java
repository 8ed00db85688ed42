package io.pentacosm.gateway.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.Map;

/** All that a command knows of the process around it. Results go to {@code out}, progress and errors to {@code err}. */
public record Terminal(
        InputStream in, OutputStream out, PrintWriter err, Map<String, String> environment, boolean interactive) {
    /** Messages quote users' text, which must not break the line or steer the terminal. */
    static String oneLine(String text) {
        return CharMatcher.javaIsoControl().collapseFrom(text, ' ');
    }

    void report(String message) {
        err.println(oneLine(message));
    }

    PrintWriter text() {
        return new PrintWriter(out, true, UTF_8);
    }
}
