package io.pentacosm.core.mapping;

import io.pentacosm.core.value.Documents;
import java.util.function.BiPredicate;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonValue;

/**
 * Applies an edited view to a stored value without damaging what the edit did not touch: whatever looks the same as
 * before keeps its stored type and its place, and whatever the view hid is kept.
 */
public final class Merge {
    /** For views in JSON's types. */
    public static final Merge JSON = new Merge(JsonView::same);

    /** For views that keep types apart. */
    public static final Merge EXACT = new Merge(Documents::identical);

    private static final int SEARCH_WINDOW = 64;

    private final BiPredicate<BsonValue, BsonValue> same;

    /** The test is given what was shown, then what was written. */
    public Merge(BiPredicate<BsonValue, BsonValue> same) {
        this.same = same;
    }

    /**
     * The new body. All three documents use stored field names.
     *
     * @param shown the view of {@code stored}; a stored field that it lacks is hidden from this API
     * @param written the view as the client wrote it back
     * @return the written fields in the written order, but that those whose stored value differs from its view, or is
     *     hidden, come from {@code stored}. An API whose clients do not keep order then calls {@link #inStoredOrder}.
     */
    public BsonDocument document(BsonDocument stored, BsonDocument shown, BsonDocument written) {
        BsonDocument storedFields = Documents.fields(stored);
        BsonDocument shownFields = Documents.fields(shown);
        BsonDocument merged = new BsonDocument();
        Documents.forEach(written, (name, value) -> {
            BsonValue old = storedFields.get(name);
            BsonValue oldView = shownFields.get(name);
            merged.put(name, old == null || oldView == null ? value : value(old, oldView, value));
        });
        int size = merged.size();
        storedFields.forEach((name, value) -> {
            if (!shownFields.containsKey(name)) {
                merged.putIfAbsent(name, value);
            }
        });
        return merged.size() == size ? merged : inStoredOrder(storedFields, merged);
    }

    /** One value, merged at every depth. */
    public BsonValue value(BsonValue stored, BsonValue shown, BsonValue written) {
        if (stored.isDocument() && shown.isDocument() && written.isDocument()) {
            return document(stored.asDocument(), shown.asDocument(), written.asDocument());
        }
        if (stored instanceof BsonArray old
                && shown instanceof BsonArray oldView
                && written instanceof BsonArray array
                && old.size() == oldView.size()) {
            return array(old, oldView, array);
        }
        return same.test(shown, written) ? stored : written;
    }

    /** The same fields, with those that {@code stored} has first and in its order. */
    public static BsonDocument inStoredOrder(BsonDocument stored, BsonDocument merged) {
        BsonDocument rest = Documents.fields(merged);
        BsonDocument ordered = new BsonDocument();
        for (String name : stored.keySet()) {
            BsonValue value = rest.remove(name);
            if (value != null) {
                ordered.put(name, value);
            }
        }
        ordered.putAll(rest);
        return ordered;
    }

    /** Follows elements that an insert or a removal has shifted, looking only so far, to stay linear. */
    private BsonArray array(BsonArray stored, BsonArray shown, BsonArray written) {
        BsonArray merged = new BsonArray(written.size());
        int shift = 0;
        for (int i = 0; i < written.size(); i++) {
            int found = find(shown, i + shift, written.get(i));
            int source = found >= 0 ? found : i + shift;
            shift = source - i;
            merged.add(
                    source < stored.size()
                            ? value(stored.get(source), shown.get(source), written.get(i))
                            : written.get(i));
        }
        return merged;
    }

    private int find(BsonArray shown, int expected, BsonValue element) {
        for (int step = 0; step <= SEARCH_WINDOW; step++) {
            int at = expected + (step % 2 == 0 ? step / 2 : -(step + 1) / 2);
            if (at >= 0 && at < shown.size() && same.test(shown.get(at), element)) {
                return at;
            }
        }
        return -1;
    }
}
