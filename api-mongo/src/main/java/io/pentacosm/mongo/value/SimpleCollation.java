package io.pentacosm.mongo.value;

import static io.pentacosm.mongo.value.Values.doc;
import static java.nio.charset.StandardCharsets.UTF_8;

import org.bson.BsonDocument;

/** The binary collation. */
enum SimpleCollation implements Collation {
    INSTANCE;

    @Override
    public int compare(String left, String right) {
        int shared = Math.min(left.length(), right.length());
        for (int i = 0; i < shared; i++) {
            if (left.charAt(i) != right.charAt(i)) {
                return Integer.compare(left.codePointAt(i), right.codePointAt(i));
            }
        }
        return Integer.compare(left.length(), right.length());
    }

    @Override
    public byte[] key(String text) {
        return text.getBytes(UTF_8);
    }

    @Override
    public BsonDocument specification() {
        return doc("locale", "simple");
    }
}
