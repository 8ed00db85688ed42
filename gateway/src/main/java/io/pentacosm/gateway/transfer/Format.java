package io.pentacosm.gateway.transfer;

import com.google.common.io.Files;
import java.util.Locale;
import java.util.Optional;

/** The kinds of file. Import reads both kinds of JSON alike, and CSV with any delimiter. */
public enum Format {
    /** One record on each line. */
    JSONL,
    /** An array of records. */
    JSON,
    CSV,
    /** CSV with tabs. */
    TSV;

    public static Optional<Format> ofFile(String name) {
        return switch (Files.getFileExtension(name).toLowerCase(Locale.ROOT)) {
            case "jsonl", "ndjson" -> Optional.of(JSONL);
            case "json" -> Optional.of(JSON);
            case "csv" -> Optional.of(CSV);
            case "tsv" -> Optional.of(TSV);
            default -> Optional.empty();
        };
    }
}
