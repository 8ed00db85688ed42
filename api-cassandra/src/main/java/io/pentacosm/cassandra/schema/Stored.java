package io.pentacosm.cassandra.schema;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonValue;

/** Reads and writes the small BSON documents in which the catalog keeps CQL's definitions. */
final class Stored {
    private Stored() {}

    static String text(BsonDocument document, String name) {
        return document.getString(name).getValue();
    }

    static List<BsonDocument> documents(BsonDocument document, String name) {
        return document.getArray(name, new BsonArray()).stream()
                .map(BsonValue::asDocument)
                .toList();
    }

    static <T> BsonArray array(Collection<T> elements, Function<T, BsonValue> encode) {
        return new BsonArray(elements.stream().map(encode).toList());
    }

    static BsonDocument ofTexts(Map<String, String> texts) {
        BsonDocument document = new BsonDocument();
        texts.forEach((name, text) -> document.put(name, new BsonString(text)));
        return document;
    }

    static SortedMap<String, String> texts(BsonDocument document) {
        SortedMap<String, String> texts = new TreeMap<>();
        document.forEach((name, text) -> texts.put(name, text.asString().getValue()));
        return texts;
    }
}
