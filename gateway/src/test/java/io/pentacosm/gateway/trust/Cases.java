package io.pentacosm.gateway.trust;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** Files of one case a line: a key, a space and the text. Blank lines and those that start with # are skipped. */
final class Cases {
    record Line(String key, String text) {}

    private Cases() {}

    static List<Line> of(String file) {
        try {
            return Resources.readLines(Resources.getResource("trust/" + file), UTF_8).stream()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .map(line -> new Line(line.substring(0, line.indexOf(' ')), line.substring(line.indexOf(' ') + 1)))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
