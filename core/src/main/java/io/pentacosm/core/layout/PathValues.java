package io.pentacosm.core.layout;

import io.pentacosm.core.item.Item;
import io.pentacosm.core.item.Key;
import io.pentacosm.core.mapping.Escapes;
import io.pentacosm.core.mapping.JsonView;
import io.pentacosm.core.value.Documents;
import io.pentacosm.core.value.FieldPath;
import io.pentacosm.core.value.Tagged;
import java.util.ArrayList;
import java.util.List;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonInt64;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/**
 * The values that a path reaches in an item, going through arrays.
 *
 * @param values never empty: {@link Key#MISSING} stands wherever the path breaks off. An array at the end of the path
 *     gives its elements, or itself if it has none.
 * @param throughArray whether the path met an array anywhere
 * @param endsInArray whether it met one at its end
 * @param respelled whether JSON shows one of the values as another
 */
record PathValues(List<BsonValue> values, boolean throughArray, boolean endsInArray, boolean respelled) {
    static PathValues of(Item item, BsonDocument plainBody, FieldPath path) {
        return switch (path.source()) {
            case ID -> ofId(Tagged.toPlain(item.key().id().asValue()));
            case MODIFIED -> new PathValues(List.of(new BsonInt64(item.modifiedSeconds())), false, false, false);
            case BODY -> new Walk(path.names()).from(plainBody);
        };
    }

    private static PathValues ofId(BsonValue id) {
        boolean verbatim = id instanceof BsonString text
                && !text.getValue().startsWith("~")
                && Escapes.URL_SEGMENT.escape(text.getValue()).equals(text.getValue());
        return new PathValues(List.of(id), false, false, !verbatim);
    }

    private static boolean isRespelled(BsonValue value) {
        return value instanceof BsonArray array
                ? array.stream().anyMatch(PathValues::isRespelled)
                : !JsonView.isOwnView(value);
    }

    private static final class Walk {
        private final List<String> names;
        private final List<BsonValue> values = new ArrayList<>(1);
        private boolean throughArray;
        private boolean endsInArray;
        private boolean respelled;

        Walk(List<String> names) {
            this.names = names;
        }

        PathValues from(BsonDocument body) {
            visit(body, 0);
            return new PathValues(values, throughArray, endsInArray, respelled);
        }

        private void visit(@Nullable BsonValue value, int depth) {
            boolean atEnd = depth == names.size();
            respelled |= atEnd && value != null && isRespelled(value);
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
