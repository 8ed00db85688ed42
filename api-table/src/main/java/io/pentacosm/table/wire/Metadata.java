package io.pentacosm.table.wire;

import com.google.common.base.Ascii;

/** How much OData bookkeeping a JSON reply carries. */
public enum Metadata {
    NONE("nometadata"),
    MINIMAL("minimalmetadata"),
    FULL("fullmetadata");

    private final String level;
    private final String contentType;

    Metadata(String level) {
        this.level = level;
        this.contentType = "application/json;odata=" + level + ";streaming=true;charset=utf-8";
    }

    public String contentType() {
        return contentType;
    }

    /** The level named by {@code $format}, or else by {@code Accept}. */
    public static Metadata askedBy(TableRequest request) {
        String format = request.parameter("$format");
        String asked = format != null ? format : request.header("Accept");
        if (asked == null) {
            return MINIMAL;
        }
        String types = Ascii.toLowerCase(asked);
        if (types.contains(NONE.level)) {
            return NONE;
        }
        if (types.contains(FULL.level)) {
            return FULL;
        }
        if (types.contains("json") || types.contains("*/*") || types.contains("application/*") || types.isEmpty()) {
            return MINIMAL;
        }
        throw atomNotSupported();
    }

    static TableException atomNotSupported() {
        return ErrorCode.ATOM_FORMAT_NOT_SUPPORTED.because("Atom format is not supported. Use application/json.");
    }
}
