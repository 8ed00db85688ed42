package io.pentacosm.gremlin.mapping;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.pentacosm.core.Container;
import io.pentacosm.core.catalog.ContainerDefinition;
import io.pentacosm.core.catalog.KeyLayout;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.item.ItemKey;
import io.pentacosm.core.item.Key;
import io.pentacosm.core.mapping.Addresses;
import io.pentacosm.core.value.Documents;
import io.pentacosm.core.value.FieldPath;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/**
 * How one container's keys serve as the addresses of vertices and edges.
 *
 * @param name the container's name, which is the label of an item that has none
 * @param hasSchema whether the container takes only the fields that it declares
 */
public record GraphLayout(String name, KeyLayout keys, Addresses addresses, boolean hasSchema, int physicalPartitions) {
    private static final FieldPath LABEL = FieldPath.of(Fields.LABEL);

    public static GraphLayout of(Container container) {
        ContainerDefinition definition = container.definition();
        return new GraphLayout(
                definition.name(),
                definition.settings().keys(),
                container.addresses(),
                definition.settings().schema() != null,
                definition.partitions().size());
    }

    /** The stored id that this text spells, or null if no item of this container can have it. */
    public @Nullable Key parseId(String text) {
        return orNull(() -> addresses.parseId(text));
    }

    /** The partition with these property values as its parts, or null if the container can have no such partition. */
    @Nullable
    Key partitionOf(List<BsonValue> parts) {
        return orNull(() -> addresses.conformPartition(new Key(parts)));
    }

    /** The key with this id in the partition with these parts, or null if the container can have no such key. */
    public @Nullable ItemKey keyOf(List<BsonValue> partition, Key id) {
        if (partition.size() != keys.partition().size()) {
            return null;
        }
        return orNull(() -> addresses.conform(ItemKey.of(new Key(partition), id)));
    }

    /** The only key that an item with this id can have, or null if it could be in any partition. */
    public @Nullable ItemKey onlyKeyOf(Key id) {
        return keys.idIsPartition() ? ItemKey.of(id, id) : null;
    }

    /** Null where the id is made of an element's properties, and so cannot be made up. */
    @Nullable
    String generateId() {
        return keys.idFields().isEmpty() || addresses.idIsColumnNamedId()
                ? UUID.randomUUID().toString()
                : null;
    }

    /** False where the partition key draws on the id or the label, in which an edge differs from its source. */
    boolean edgesLieWithTheirSource() {
        return keys.partition().stream().allMatch(this::isInherited);
    }

    /** Whether an edge has this field from its source, to lie in the same partition. */
    boolean isInheritedField(String field) {
        return keys.partition().stream()
                .anyMatch(path -> isInherited(path) && path.names().get(0).equals(field));
    }

    private boolean isInherited(FieldPath path) {
        return !path.equals(FieldPath.ID)
                && !path.equals(LABEL)
                && !keys.idFields().contains(path);
    }

    /** The fields of a new edge, before its properties. */
    BsonDocument edgeFields(String label, ElementData source, ElementData sink) {
        BsonDocument body = new BsonDocument(Fields.LABEL, new BsonString(label));
        Key partition = source.key().partition();
        for (int part = 0; part < partition.size(); part++) {
            FieldPath path = keys.partition().get(part);
            if (isInherited(path) && !partition.get(part).equals(Key.MISSING)) {
                body = path.with(body, partition.get(part));
            }
        }
        body.append(Fields.IS_EDGE, BsonBoolean.TRUE)
                .append(Fields.SOURCE, new BsonString(source.id()))
                .append(Fields.SOURCE_LABEL, new BsonString(source.label()))
                .append(Fields.SINK, new BsonString(sink.id()))
                .append(Fields.SINK_LABEL, new BsonString(sink.label()));
        BsonValue sinkPartition = spelling(sink.key().partition());
        return sinkPartition.equals(Key.MISSING) ? body : body.append(Fields.SINK_PARTITION, sinkPartition);
    }

    /** A partition key as {@code _sinkPartition} holds it: as JSON shows it, and in an array if it has several parts. */
    BsonValue spelling(Key partition) {
        return new Key(addresses.partitionJson(partition)).asValue();
    }

    Endpoint sourceOf(BsonDocument edge) {
        String id = requireNonNull(Fields.text(edge, Fields.SOURCE));
        String label = requireNonNullElse(Fields.label(edge, Fields.SOURCE_LABEL), name);
        boolean byLabel = keys.partition().contains(LABEL);
        BsonDocument fields = byLabel ? LABEL.with(edge, new BsonString(label)) : edge;
        return new Endpoint(id, label, orNull(() -> addresses.keyOf(addresses.parseId(id), fields)), byLabel);
    }

    Endpoint sinkOf(BsonDocument edge) {
        String id = requireNonNull(Fields.text(edge, Fields.SINK));
        String label = requireNonNullElse(Fields.label(edge, Fields.SINK_LABEL), name);
        BsonValue partition = Documents.get(edge, Fields.SINK_PARTITION);
        if (partition == null || keys.idIsPartition()) {
            ItemKey key = orNull(() -> addresses.keyOf(addresses.parseId(id), new BsonDocument()));
            return new Endpoint(id, label, key, !keys.idIsPartition());
        }
        List<BsonValue> parts = partition.isArray() ? partition.asArray().getValues() : List.of(partition);
        ItemKey key =
                orNull(() -> addresses.conform(ItemKey.of(addresses.partitionOfJson(parts), addresses.parseId(id))));
        return new Endpoint(id, label, key, false);
    }

    /** To a reader, what is no key of this container is simply absent. */
    private static <T> @Nullable T orNull(Supplier<T> key) {
        try {
            return key.get();
        } catch (CoreException failure) {
            if (failure.kind() != CoreException.Kind.INVALID) {
                throw failure;
            }
            return null;
        }
    }
}
