package io.pentacosm.mongo.read;

import static java.util.Objects.requireNonNull;

import com.google.common.math.LongMath;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.query.AccessPath;
import io.pentacosm.core.query.ItemCursor;
import io.pentacosm.core.query.ItemReader;
import io.pentacosm.core.query.Order;
import io.pentacosm.core.query.Selection;
import io.pentacosm.mongo.catalog.StoredCollection;
import io.pentacosm.mongo.execution.DocumentStream;
import io.pentacosm.mongo.execution.Row;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.bson.BsonDocument;
import org.bson.BsonInt64;
import org.jspecify.annotations.Nullable;

/** One run of a query on a collection: core streams a superset of the matches, and this filters, sorts and cuts it. */
public final class Scan {
    private final StoredCollection collection;
    private final Query query;
    private final ItemCursor items;
    private final boolean sorts;

    public Scan(DataAccess data, StoredCollection collection, Query query) {
        this.collection = collection;
        this.query = query;
        Selection selection = Selections.of(collection, query);
        ItemReader reader = data.reader(collection);
        ItemCursor cheapest = reader.select(selection);
        sorts = !query.sort().isEmpty() && !(selection.order() instanceof Order.ByValues && cheapest.ordered());
        // Applications count on MongoDB's natural order, that of insertion, wherever nothing else gives one.
        boolean natural = (query.sort().isEmpty() || sorts) && cheapest.path().kind() == AccessPath.Kind.FULL_SCAN;
        items = natural ? reader.select(selection.orderedBy(Order.CREATION)) : cheapest;
    }

    public DocumentStream rows() {
        DocumentStream matches = this::nextMatch;
        long end = LongMath.saturatedAdd(query.skip(), query.limit());
        return (sorts ? query.sort().sort(matches, end, query.context()) : matches.limit(end)).skip(query.skip());
    }

    /** For a reader that changes the rows: one that moves ahead in the index being read is not returned again. */
    public DocumentStream rowsOnce() {
        AccessPath.Kind kind = items.path().kind();
        Set<Long> seen = new HashSet<>();
        return kind == AccessPath.Kind.FULL_SCAN || kind == AccessPath.Kind.KEY_RANGE
                ? rows()
                : rows().filter(row -> seen.add(requireNonNull(row.metadata().get(Row.RECORD_ID))
                        .asInt64()
                        .getValue()));
    }

    private @Nullable Row nextMatch() {
        for (Item item = items.next(); item != null; item = items.next()) {
            query.context().timeLimit().check();
            BsonDocument document = collection.mapping().view(item);
            if (query.filter().matches(document)) {
                return new Row(document, Map.of(Row.RECORD_ID, new BsonInt64(item.number())));
            }
        }
        return null;
    }
}
