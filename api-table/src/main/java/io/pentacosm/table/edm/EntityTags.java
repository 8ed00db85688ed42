package io.pentacosm.table.edm;

import java.time.Instant;

/** An entity's etag, which is its timestamp in a wrapper. */
public final class EntityTags {
    private static final String START = "W/\"datetime'";
    private static final String END = "'\"";

    private EntityTags() {}

    public static String of(Instant timestamp) {
        return START + DateTimes.format(timestamp).replace(":", "%3A") + END;
    }

    /** Throws {@link IllegalArgumentException} unless the text has an etag's form. */
    public static Instant timestampOf(String tag) {
        if (!tag.startsWith(START) || !tag.endsWith(END) || tag.length() < START.length() + END.length()) {
            throw new IllegalArgumentException("not an etag");
        }
        return DateTimes.parse(tag.substring(START.length(), tag.length() - END.length())
                .replace("%3A", ":")
                .replace("%3a", ":"));
    }
}
