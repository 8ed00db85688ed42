package io.pentacosm.mongo.read;

import static io.pentacosm.mongo.error.ErrorCode.INDEX_NOT_FOUND;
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
import io.pentacosm.mongo.index.IndexSpec;
import io.pentacosm.mongo.text.TextIndex;
import io.pentacosm.mongo.text.TextSearch;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.bson.BsonDocument;
import org.bson.BsonDouble;
import org.bson.BsonInt64;
import org.jspecify.annotations.Nullable;

/** One run of a query on a collection: core streams a superset of the matches, and this filters, sorts and cuts it. */
public final class Scan {
    private final StoredCollection collection;
    private final Query query;
    private final @Nullable TextSearch text;
    private final @Nullable NearScan near;
    private final ItemCursor items;
    private final boolean sorts;

    public Scan(DataAccess data, StoredCollection collection, Query query) {
        this.collection = collection;
        this.query = query;
        text = query.filter().text();
        if (text != null) {
            text.bind(TextIndex.of(textIndex().document()));
        }
        near = NearScan.of(data, collection, query);
        Selection selection = Selections.of(collection, near == null ? query : near.outermostRing());
        ItemReader reader = data.reader(collection);
        ItemCursor cheapest = reader.select(selection);
        sorts = !query.sort().isEmpty()
                && (near != null || !(selection.order() instanceof Order.ByValues && cheapest.ordered()));
        // Applications count on MongoDB's natural order wherever nothing else gives one.
        boolean natural = (sorts || selection.order().equals(Order.ANY))
                && cheapest.path().kind() == AccessPath.Kind.FULL_SCAN
                && query.hint() == null;
        items = natural ? reader.select(selection.orderedBy(collection.naturalOrder(false))) : cheapest;
    }

    private IndexSpec textIndex() {
        return collection.indexes().stream()
                .filter(index -> index.kind() == IndexSpec.Kind.TEXT && !index.is("hidden"))
                .findFirst()
                .orElseThrow(() -> INDEX_NOT_FOUND.error("text index required for $text query"));
    }

    public DocumentStream rows() {
        DocumentStream matches = near != null ? near.rows() : this::nextMatch;
        long end = LongMath.saturatedAdd(query.skip(), query.limit());
        return (sorts ? query.sort().sort(matches, end, query.context()) : matches.limit(end)).skip(query.skip());
    }

    /** For a reader that changes the rows: one that moves ahead in the index being read is not returned again. */
    public DocumentStream rowsOnce() {
        boolean canMove = near != null
                || (path().kind() != AccessPath.Kind.FULL_SCAN && path().kind() != AccessPath.Kind.KEY_RANGE);
        Set<Long> seen = new HashSet<>();
        return canMove
                ? rows().filter(row -> seen.add(requireNonNull(row.metadata().get(Row.RECORD_ID))
                        .asInt64()
                        .getValue()))
                : rows();
    }

    public AccessPath path() {
        return items.path();
    }

    /** Whether the rows are sorted here, since no index gives their order. */
    public boolean sorts() {
        return sorts;
    }

    public long entriesRead() {
        return near != null ? near.total(Scan::entriesRead) : items.entriesRead();
    }

    public long itemsRead() {
        return near != null ? near.total(Scan::itemsRead) : items.itemsRead();
    }

    private @Nullable Row nextMatch() {
        for (Item item = items.next(); item != null; item = items.next()) {
            query.context().timeLimit().check();
            BsonDocument document = collection.mapping().view(item);
            if (query.filter().matches(document)) {
                Row row = new Row(document, Map.of(Row.RECORD_ID, new BsonInt64(item.number())));
                return text == null ? row : row.withMetadata(Row.TEXT_SCORE, new BsonDouble(text.score(document)));
            }
        }
        return null;
    }
}
