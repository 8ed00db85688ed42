package io.pentacosm.table.mapping;

import io.pentacosm.core.Container;
import io.pentacosm.core.catalog.ContainerSettings;
import io.pentacosm.core.catalog.IndexDefinition;
import io.pentacosm.core.catalog.KeyLayout;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.item.ItemKey;
import io.pentacosm.core.mapping.Addresses;
import io.pentacosm.core.mapping.Merge;
import io.pentacosm.core.value.Documents;
import io.pentacosm.core.value.FieldPath;
import io.pentacosm.table.edm.Entity;
import io.pentacosm.table.edm.EntityKey;
import io.pentacosm.table.wire.ErrorCode;
import java.util.List;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/**
 * One container's items as entities, and back. The two keys are the text of the item's keys. The fields that hold those
 * keys show as properties too, unless they are named as Table names them.
 */
public record EntityMapping(KeyLayout keys, Addresses addresses) {
    private static final List<FieldPath> PARTITION_KEY_FIELD = List.of(FieldPath.of(Entity.PARTITION_KEY));
    private static final List<FieldPath> ROW_KEY_FIELD = List.of(FieldPath.of(Entity.ROW_KEY));

    /** A container that is made as a table. */
    public static final ContainerSettings TABLE = ContainerSettings.of(
                    KeyLayout.sorted(PARTITION_KEY_FIELD, KeyLayout.Spelling.STRINGS_BARE))
            .withIndex(IndexDefinition.automatic());

    public static EntityMapping of(Container container) {
        return new EntityMapping(container.settings().keys(), container.addresses());
    }

    /** Refuses, as {@code INVALID}, keys that no item of this container can have. */
    public ItemKey itemKey(EntityKey key) {
        ItemKey item = ItemKey.of(addresses.parsePartition(key.partitionKey()), addresses.parseId(key.rowKey()));
        for (int part = 0; part < keys.partition().size(); part++) {
            FieldPath path = keys.partition().get(part);
            int inId = path.equals(FieldPath.ID) ? 0 : keys.idFields().indexOf(path);
            if (inId >= 0
                    && !addresses
                            .partText(part, item.id().get(inId))
                            .equals(addresses.partText(part, item.partition().get(part)))) {
                throw CoreException.invalid(
                        "This table is partitioned by its id, so the PartitionKey must repeat the RowKey.");
            }
        }
        return item;
    }

    public Entity view(Item item) {
        BsonDocument properties = new BsonDocument();
        shownFields(item).forEach((name, value) -> properties.put(PropertyNames.shown(name), value));
        EntityKey key = new EntityKey(
                addresses.partitionText(item.key().partition()),
                addresses.idText(item.key().id()));
        return new Entity(key, item.modified(), properties);
    }

    /**
     * The body that a write leaves. Whatever the client wrote back as it saw it keeps its stored type and place.
     *
     * @param merge whether the properties that are not written stay
     */
    public BsonDocument apply(@Nullable Item old, BsonDocument properties, boolean merge) {
        BsonDocument shown = old == null ? new BsonDocument() : shownFields(old);
        BsonDocument written = merge ? Documents.fields(shown) : new BsonDocument();
        properties.forEach((name, value) -> {
            String field = storedName(name);
            if (field == null) {
                throw ErrorCode.PROPERTY_NAME_INVALID.because("The property name '" + name + "' is reserved.");
            }
            written.put(field, value);
        });
        if (old == null) {
            return written;
        }
        // SDKs keep properties in hash maps, so the order that they write in means nothing.
        return Merge.inStoredOrder(old.body(), Merge.EXACT.document(old.body(), shown, written));
    }

    /** The stored field that shows as this property, or null if none can. */
    @Nullable
    String storedName(String property) {
        String field = PropertyNames.stored(property);
        return field == null || isShownAsKey(field) ? null : field;
    }

    private BsonDocument shownFields(Item item) {
        BsonDocument shown = new BsonDocument();
        Documents.forEach(item.body(), (name, stored) -> {
            BsonValue value = isShownAsKey(name) ? null : PropertyValues.shown(stored);
            if (value != null) {
                shown.put(name, value);
            }
        });
        return shown;
    }

    private boolean isShownAsKey(String field) {
        return (field.equals(Entity.PARTITION_KEY) && keys.partition().equals(PARTITION_KEY_FIELD))
                || (field.equals(Entity.ROW_KEY) && keys.idFields().equals(ROW_KEY_FIELD));
    }
}
