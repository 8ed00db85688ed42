package io.pentacosm.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pentacosm.gateway.cli.Commands;
import io.pentacosm.gateway.cli.Terminal;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.util.Map;

/** The {@code pentacosm} command. */
public final class Main {
    private static final Map<String, String> LOG_DEFAULTS = Map.of(
            "defaultLogLevel", "warn",
            "log.io.pentacosm", "info",
            "log.com.zaxxer.hikari", "error",
            "showDateTime", "true",
            "dateTimeFormat", "yyyy-MM-dd'T'HH:mm:ss.SSSXXX",
            "showThreadName", "false",
            "showShortLogName", "true");

    private Main() {}

    public static void main(String[] arguments) {
        LOG_DEFAULTS.forEach(
                (name, value) -> System.getProperties().putIfAbsent("org.slf4j.simpleLogger." + name, value));
        // System.out would swallow a failed write, and an export to a full disk would look complete.
        var terminal = new Terminal(
                System.in,
                new FileOutputStream(FileDescriptor.out),
                new PrintWriter(System.err, true, UTF_8),
                System.getenv(),
                isInteractive());
        System.exit(Commands.run(terminal, arguments));
    }

    /** Java 17 has no better test. Java 22 to 24 always pass it, and then only redraw a progress bar needlessly. */
    @SuppressWarnings("SystemConsoleNull")
    private static boolean isInteractive() {
        return System.console() != null;
    }
}
