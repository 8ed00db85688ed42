package io.pentacosm.mongo.projection;

import io.pentacosm.core.value.Documents;
import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.filter.Filter;
import io.pentacosm.mongo.value.DottedPath;
import java.util.List;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonValue;

/** The projection {@code path.$}: of the first array on the path, only the element that the filter matched. */
record Positional(DottedPath path, Filter filter) {
    BsonDocument apply(BsonDocument projected, BsonDocument original) {
        return trim(projected, 0, original);
    }

    private BsonDocument trim(BsonDocument document, int depth, BsonDocument original) {
        String name = path.part(depth);
        BsonValue value = document.get(name);
        if (value instanceof BsonArray array) {
            return Documents.fields(document).append(name, matchedElement(array, original));
        }
        if (value instanceof BsonDocument nested && depth + 1 < path.length()) {
            return Documents.fields(document).append(name, trim(nested, depth + 1, original));
        }
        return document;
    }

    private BsonArray matchedElement(BsonArray array, BsonDocument original) {
        int position = filter.matchedPosition(original);
        if (position < 0) {
            throw MongoError.at(51246, "positional operator '.$' couldn't find a matching element in the array");
        }
        if (position >= array.size()) {
            throw MongoError.at(51247, "positional operator '.$' element mismatch");
        }
        return new BsonArray(List.of(array.get(position)));
    }
}
