package io.pentacosm.gateway.transfer;

import com.google.common.io.Files;
import java.util.Locale;
import java.util.Optional;

/** The kinds of file. Import reads both kinds of JSON alike. */
public enum Format {
    /** One record on each line. */
    JSONL,
    /** An array of records. */
    JSON,
    CSV;

    public static Optional<Format> ofFile(String name) {
        return switch (Files.getFileExtension(name).toLowerCase(Locale.ROOT)) {
            case "jsonl", "ndjson" -> Optional.of(JSONL);
            case "json" -> Optional.of(JSON);
            case "csv", "tsv" -> Optional.of(CSV);
            default -> Optional.empty();
        };
    }
}
