package io.pentacosm.core.layout;

import io.pentacosm.core.item.Item;
import io.pentacosm.core.item.Key;
import io.pentacosm.core.value.Documents;
import io.pentacosm.core.value.FieldPath;
import java.util.ArrayList;
import java.util.List;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonInt64;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/**
 * The values that a path reaches in an item, going through arrays.
 *
 * @param values never empty: {@link Key#MISSING} stands wherever the path breaks off. An array at the end of the path
 *     gives its elements, or itself if it has none.
 * @param throughArray whether the path met an array anywhere
 * @param endsInArray whether it met one at its end
 */
record PathValues(List<BsonValue> values, boolean throughArray, boolean endsInArray) {
    static PathValues of(Item item, BsonDocument plainBody, FieldPath path) {
        return switch (path.source()) {
            case ID -> new PathValues(List.of(item.key().id().asValue()), false, false);
            case MODIFIED -> new PathValues(List.of(new BsonInt64(item.modifiedSeconds())), false, false);
            case BODY -> new Walk(path.names()).from(plainBody);
        };
    }

    private static final class Walk {
        private final List<String> names;
        private final List<BsonValue> values = new ArrayList<>(1);
        private boolean throughArray;
        private boolean endsInArray;

        Walk(List<String> names) {
            this.names = names;
        }

        PathValues from(BsonDocument body) {
            visit(body, 0);
            return new PathValues(values, throughArray, endsInArray);
        }

        private void visit(@Nullable BsonValue value, int depth) {
            boolean atEnd = depth == names.size();
            if (value instanceof BsonArray array) {
                throughArray = true;
                endsInArray |= atEnd;
                if (array.isEmpty()) {
                    values.add(atEnd ? array : Key.MISSING);
                } else if (atEnd) {
                    values.addAll(array);
                } else {
                    array.forEach(element -> visit(element, depth));
                }
            } else if (value != null && atEnd) {
                values.add(value);
            } else if (value instanceof BsonDocument document) {
                visit(Documents.get(document, names.get(depth)), depth + 1);
            } else {
                values.add(Key.MISSING);
            }
        }
    }
}
