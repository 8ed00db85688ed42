package io.pentacosm.gateway.admin;

import java.util.List;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.bson.Document;

/** Shorthand for the documents that operations take and give. */
public final class Messages {
    private Messages() {}

    /** Names and values in turn. A value is BSON, a string, a number, a boolean, or a list of those. */
    public static BsonDocument document(Object... namesAndValues) {
        var document = new Document();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            document.put((String) namesAndValues[i], namesAndValues[i + 1]);
        }
        return document.toBsonDocument().clone();
    }

    public static List<String> strings(BsonDocument document, String name) {
        return document.containsKey(name)
                ? document.getArray(name).stream()
                        .map(BsonValue::asString)
                        .map(BsonString::getValue)
                        .toList()
                : List.of();
    }
}
