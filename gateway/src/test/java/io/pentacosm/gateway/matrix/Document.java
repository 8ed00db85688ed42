package io.pentacosm.gateway.matrix;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * An item as one API shows it, without what the server adds (etags, timestamps, rids).
 *
 * <p>Values are the client's own, and {@code equals} must tell types apart and compare contents: text is a {@link
 * String}, and bytes are a ByteBuffer or the like, never an array. A value that the API shows as null may be null.
 *
 * @param address what a point read needs: the partition key and id, the primary key's columns, and so on
 * @param fields the other top-level fields, in order
 */
public record Document(List<Object> address, Map<String, Object> fields) {
    public static final String TAG = "tag";
    public static final String NOTE = "note";

    public Document {
        address = Collections.unmodifiableList(new ArrayList<>(address));
        fields = Collections.unmodifiableMap(new LinkedHashMap<>(fields));
    }

    /** A copy with the field changed in place, or added last. */
    public Document with(String field, Object value) {
        Map<String, Object> changed = new LinkedHashMap<>(fields);
        changed.put(field, value);
        return new Document(address, changed);
    }

    public Object tag() {
        return fields.get(TAG);
    }
}
