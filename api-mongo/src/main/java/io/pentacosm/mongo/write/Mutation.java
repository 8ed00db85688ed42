package io.pentacosm.mongo.write;

import static io.pentacosm.mongo.error.ErrorCode.DUPLICATE_KEY;
import static io.pentacosm.mongo.value.Values.doc;
import static java.util.Objects.requireNonNull;

import io.pentacosm.core.item.Item;
import io.pentacosm.core.item.ItemKey;
import io.pentacosm.core.item.Key;
import io.pentacosm.core.query.ItemWriter;
import io.pentacosm.mongo.catalog.Namespace;
import io.pentacosm.mongo.catalog.Namespaces;
import io.pentacosm.mongo.catalog.StoredCollection;
import io.pentacosm.mongo.execution.DocumentStream;
import io.pentacosm.mongo.execution.Row;
import io.pentacosm.mongo.read.DataAccess;
import io.pentacosm.mongo.read.Pinning;
import io.pentacosm.mongo.read.Query;
import io.pentacosm.mongo.read.Scan;
import io.pentacosm.mongo.update.Update;
import io.pentacosm.mongo.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/**
 * Updates or deletes what a query finds. Each document is read again, and matched again, by the write that changes it, so concurrent writers lose nothing.
 *
 * @param query whose limit is 1, or else {@link Query#NO_LIMIT}
 * @param update null to delete
 * @param receipt for a retryable write, which changes at most one document
 */
public record Mutation(
        Query query,
        @Nullable Update update,
        boolean upsert,
        Image image,
        boolean validated,
        @Nullable Receipt receipt,
        Origin origin) {
    private static final int DOCUMENTS_PER_COMMIT = 200;

    /** Which version of the document the outcome carries. */
    public enum Image {
        NONE,
        BEFORE,
        AFTER
    }

    public Mutation(Query query, @Nullable Update update, boolean upsert, Image image, boolean validated) {
        this(query, update, upsert, image, validated, null, Origin.NONE);
    }

    /** May block, to make the collection that an upsert needs. */
    public Statement on(Namespace namespace, Namespaces namespaces) {
        StoredCollection collection = upsert ? namespaces.ensure(namespace) : namespaces.findNoView(namespace);
        return collection == null ? new Statement.Searching(data -> Outcome.NOTHING) : on(collection);
    }

    public Statement on(StoredCollection collection) {
        ItemKey key = query.hint() == null ? Pinning.keyOf(collection, query.filter()) : null;
        if (key == null) {
            return new Statement.Searching(
                    data -> query.limit() == 1 ? changeFirst(data, collection) : changeAll(data, collection));
        }
        return new Statement.Keyed(collection, key, 0, once(collection, writer -> {
            Outcome outcome = change(writer, key, null);
            return outcome.count() == 0 && upsert
                    ? insert(
                            writer,
                            NewDocuments.prepare(
                                    collection, requireNonNull(update).upserted()))
                    : outcome;
        }));
    }

    private Function<ItemWriter, Outcome> once(StoredCollection collection, Function<DocumentWriter, Outcome> work) {
        return items -> {
            items.signAs(origin.encode());
            Supplier<Outcome> write = () -> work.apply(new DocumentWriter(collection, items, validated));
            return receipt != null ? receipt.once(items, write) : write.get();
        };
    }

    private Outcome changeFirst(DataAccess data, StoredCollection collection) {
        Outcome earlier = receipt != null ? receipt.recall(data.reader(collection)) : null;
        if (earlier != null) {
            return earlier;
        }
        boolean lostRace = false;
        while (true) {
            Row found;
            try (DocumentStream rows = new Scan(data, collection, query).rows()) {
                found = rows.next();
            }
            if (found != null) {
                Outcome outcome = changeEach(data, collection, List.of(found));
                if (outcome.count() > 0 || outcome.error() != null) {
                    return outcome;
                }
                query.context().timeLimit().check();
                continue;
            }
            if (!upsert && receipt != null) {
                return receipt.unlessOvertaken(data.reader(collection), Outcome.NOTHING);
            }
            Outcome outcome = insertIfAsked(data, collection);
            // A concurrent upsert may just have made the document that this one should change.
            if (lostRace || outcome.error() == null || !outcome.error().is(DUPLICATE_KEY)) {
                return outcome;
            }
            lostRace = true;
        }
    }

    private Outcome changeAll(DataAccess data, StoredCollection collection) {
        Outcome total = Outcome.NOTHING;
        try (DocumentStream rows = new Scan(data, collection, query).rowsOnce()) {
            for (List<Row> chunk = nextChunk(rows); !chunk.isEmpty(); chunk = nextChunk(rows)) {
                total = total.plus(changeEach(data, collection, chunk));
                if (total.error() != null) {
                    return total;
                }
            }
        } catch (RuntimeException failure) {
            return total.plus(Outcome.failed(failure));
        }
        return total.count() == 0 ? insertIfAsked(data, collection) : total;
    }

    private static List<Row> nextChunk(DocumentStream rows) {
        List<Row> chunk = new ArrayList<>();
        for (long bytes = 0; chunk.size() < DOCUMENTS_PER_COMMIT && bytes < WriteBatch.BYTES_PER_COMMIT; ) {
            Row row = rows.next();
            if (row == null) {
                break;
            }
            chunk.add(row);
            bytes += Values.size(row.document());
        }
        return chunk;
    }

    private Outcome changeEach(DataAccess data, StoredCollection collection, List<Row> rows) {
        List<ItemKey> keys = rows.stream().map(row -> keyOf(collection, row)).toList();
        return commit(data, collection, keys.get(0), writer -> {
            Outcome total = Outcome.NOTHING;
            for (int i = 0; i < rows.size() && total.error() == null; i++) {
                int position = i;
                Outcome one = Outcome.attempt(() ->
                        change(writer, keys.get(position), rows.get(position).document()));
                total = i == 0 ? one : total.plus(one);
            }
            return total;
        });
    }

    private static ItemKey keyOf(StoredCollection collection, Row row) {
        ItemKey shown = collection.mapping().keyOf(row.document());
        return row.metadata().get(Row.PARTITION) instanceof BsonArray exact
                ? ItemKey.of(new Key(exact.getValues()), shown.id())
                : shown;
    }

    private Outcome commit(
            DataAccess data, StoredCollection collection, ItemKey key, Function<DocumentWriter, Outcome> work) {
        return Capping.await(data, collection, () -> data.write(collection, key, once(collection, work)));
    }

    /** {@code matched} is the document as the search saw it, which needs no second test if it has not changed. */
    private Outcome change(DocumentWriter writer, ItemKey key, @Nullable BsonDocument matched) {
        Item item = writer.items().get(key);
        if (item == null) {
            return Outcome.NOTHING;
        }
        BsonDocument before = writer.collection().mapping().view(item);
        if (!(matched != null && Values.bytes(matched).equals(Values.bytes(before)))
                && !query.filter().matches(before)) {
            return Outcome.NOTHING;
        }
        if (update == null) {
            writer.items().deleteIfPresent(key);
            return Outcome.one(false, imageOf(before, null));
        }
        BsonDocument changed = update.apply(before);
        BsonDocument after = update.replaces() ? NewDocuments.prepare(changed) : NewDocuments.withinLimits(changed);
        boolean modified = update.modifies(before, after);
        if (modified) {
            writer.replace(item, after, !update.replaces());
        }
        return Outcome.one(modified, imageOf(before, after));
    }

    private Outcome insertIfAsked(DataAccess data, StoredCollection collection) {
        if (!upsert) {
            return Outcome.NOTHING;
        }
        BsonDocument document =
                NewDocuments.prepare(collection, requireNonNull(update).upserted());
        return commit(
                data,
                collection,
                collection.mapping().keyOf(document),
                writer -> Outcome.attempt(() -> insert(writer, document)));
    }

    private Outcome insert(DocumentWriter writer, BsonDocument document) {
        writer.insert(writer.collection().mapping().keyOf(document), document, null);
        BsonValue id = document.get(Values.ID);
        BsonDocument idFirst = doc(Values.ID, id);
        idFirst.putAll(document);
        return new Outcome(1, 0, id, imageOf(null, idFirst), null);
    }

    private @Nullable BsonDocument imageOf(@Nullable BsonDocument before, @Nullable BsonDocument after) {
        return switch (image) {
            case NONE -> null;
            case BEFORE -> before;
            case AFTER -> after;
        };
    }
}
