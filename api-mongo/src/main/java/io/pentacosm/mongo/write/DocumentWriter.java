package io.pentacosm.mongo.write;

import static io.pentacosm.mongo.error.ErrorCode.DUPLICATE_KEY;
import static io.pentacosm.mongo.error.ErrorCode.IMMUTABLE_FIELD;
import static java.util.Objects.requireNonNull;

import io.pentacosm.core.catalog.IndexDefinition;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.item.Draft;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.item.ItemKey;
import io.pentacosm.core.query.ItemWriter;
import io.pentacosm.mongo.catalog.StoredCollection;
import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.mapping.DocumentMapping;
import io.pentacosm.mongo.value.DottedPath;
import io.pentacosm.mongo.value.Values;
import java.util.List;
import java.util.function.Function;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** Writes documents through core's writer, and reports duplicate keys as MongoDB does. */
record DocumentWriter(StoredCollection collection, ItemWriter items, boolean validated) {
    void insert(ItemKey key, BsonDocument document) {
        store(key, current -> {
            if (current != null) {
                throw duplicate("_id_", List.of(DottedPath.ID), List.of(requireNonNull(document.get(Values.ID))));
            }
            return DocumentMapping.apply(null, document);
        });
    }

    void replace(Item old, BsonDocument document, boolean patch) {
        if (!collection.shardKey().isEmpty()
                && !collection
                        .mapping()
                        .keyOf(document)
                        .partition()
                        .equals(old.key().partition())) {
            throw IMMUTABLE_FIELD.error("The shard key " + collection.shardKey() + " of a document cannot be changed");
        }
        Draft draft = DocumentMapping.apply(old, document);
        store(old.key(), current -> patch ? draft.asPatch() : draft);
    }

    private void store(ItemKey key, Function<@Nullable Item, Draft> edit) {
        try {
            items.edit(
                    key,
                    current -> validated
                            ? edit.apply(current)
                            : edit.apply(current).unvalidated());
        } catch (CoreException failure) {
            throw failure.kind() == CoreException.Kind.UNIQUE_VIOLATION ? duplicateIn(failure) : failure;
        }
    }

    private RuntimeException duplicateIn(CoreException violation) {
        String name = violation.details().getString("index").getValue();
        for (IndexDefinition index : collection.container().settings().indexes()) {
            if (index.name().equals(name)) {
                return duplicate(
                        name,
                        index.fields().stream()
                                .map(field -> DocumentMapping.shownPath(field.path()))
                                .toList(),
                        violation.details().getArray("values"));
            }
        }
        return violation;
    }

    private MongoError duplicate(String index, List<DottedPath> paths, List<BsonValue> values) {
        BsonDocument pattern = new BsonDocument();
        BsonDocument key = new BsonDocument();
        for (int i = 0; i < paths.size(); i++) {
            pattern.put(paths.get(i).toString(), new BsonInt32(1));
            key.put(paths.get(i).toString(), values.get(i));
        }
        return DUPLICATE_KEY
                .error("E11000 duplicate key error collection: " + collection.namespace() + " index: " + index
                        + " dup key: " + Values.quote(key))
                .with("keyPattern", pattern)
                .with("keyValue", key);
    }
}
