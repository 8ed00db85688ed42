package io.pentacosm.table.wire;

import java.util.LinkedHashMap;
import java.util.Map;

/** A reply, to be sent by itself or as a part of a batch's reply. */
public record TableResponse(int status, Map<String, String> headers, byte[] body) {
    private static final byte[] NO_BODY = {};

    public static TableResponse noContent() {
        return new TableResponse(204, new LinkedHashMap<>(), NO_BODY);
    }

    public static TableResponse of(int status, String contentType, byte[] body) {
        return new TableResponse(status, new LinkedHashMap<>(), body).with("Content-Type", contentType);
    }

    public static TableResponse error(ErrorCode code, String message) {
        byte[] body = Json.object(json -> {
            json.writeObjectFieldStart("odata.error");
            json.writeStringField("code", code.wireName());
            json.writeObjectFieldStart("message");
            json.writeStringField("lang", "en-US");
            json.writeStringField("value", message);
            json.writeEndObject();
            json.writeEndObject();
        });
        return of(code.status(), Metadata.MINIMAL.contentType(), body).with("x-ms-error-code", code.wireName());
    }

    /** Sets a header, and returns this reply. */
    public TableResponse with(String header, String value) {
        headers.put(header, value);
        return this;
    }
}
