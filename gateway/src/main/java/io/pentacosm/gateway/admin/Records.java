package io.pentacosm.gateway.admin;

import io.pentacosm.core.Container;
import io.pentacosm.core.catalog.ContainerSettings;
import io.pentacosm.core.catalog.IndexDefinition;
import io.pentacosm.core.catalog.KeyLayout;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.item.Draft;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.item.ItemKey;
import io.pentacosm.core.item.Key;
import io.pentacosm.core.mapping.Addresses;
import io.pentacosm.core.mapping.JsonText;
import io.pentacosm.core.mapping.ReservedNames;
import io.pentacosm.core.value.Documents;
import io.pentacosm.core.value.FieldPath;
import io.pentacosm.core.value.Numbers;
import io.pentacosm.nosql.mapping.SystemFields;
import io.pentacosm.table.mapping.EntityMapping;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonValue;

/**
 * One container's items as the records of a file, and back. Values keep their stored types. The id goes by the name
 * that the container's own API gives it, or is in the key columns of a CQL table.
 */
final class Records {
    private static final String ID = "id";
    private static final String MONGO_ID = "_id";
    private static final String ROW_KEY = "RowKey";
    private static final String PARTITION_KEY = "PartitionKey";

    /** A record on its way into the container. */
    record Write(ItemKey key, Draft draft, boolean idMade) {}

    private final Addresses addresses;
    private final boolean idIsInBody;
    private final String idName;

    Records(Container container) {
        KeyLayout keys = container.settings().keys();
        addresses = container.addresses();
        idIsInBody = !keys.idFields().isEmpty();
        if (keys.spelling() == KeyLayout.Spelling.IDS_BARE) {
            idName = MONGO_ID;
        } else {
            idName = keys.equals(EntityMapping.TABLE.keys()) ? ROW_KEY : ID;
        }
    }

    /** The kind of container that a file came from, to judge by the fields of its first record. */
    static ContainerSettings settingsFor(List<String> fields, List<FieldPath> partitionKey) {
        int mongoId = fields.indexOf(MONGO_ID);
        if (mongoId >= 0 && !fields.subList(0, mongoId).contains(ID) && partitionKey.size() <= 1) {
            boolean byId = partitionKey.isEmpty() || partitionKey.contains(FieldPath.of(MONGO_ID));
            KeyLayout keys = KeyLayout.sorted(byId ? List.of(FieldPath.ID) : partitionKey, KeyLayout.Spelling.IDS_BARE);
            return ContainerSettings.of(keys).withIndex(IndexDefinition.automatic());
        }
        boolean entities = fields.contains(PARTITION_KEY) && fields.contains(ROW_KEY);
        return entities
                        && (partitionKey.isEmpty()
                                || partitionKey.equals(
                                        EntityMapping.TABLE.keys().partition()))
                ? EntityMapping.TABLE
                : Creation.hashed(partitionKey);
    }

    BsonDocument of(Item item) {
        if (idIsInBody) {
            return item.body();
        }
        BsonValue id = item.key().id().get(0);
        // Under any other name, a number would be read back as text.
        String name = id.isString() ? idName : MONGO_ID;
        int position = name.equals(MONGO_ID) ? 0 : item.idPosition();
        ReservedNames reserved = reservedWith(name);
        BsonDocument record = new BsonDocument();
        Documents.forEach(item.body(), (field, value) -> {
            if (record.size() == position) {
                record.put(name, id);
            }
            record.put(reserved.shown(field), value);
        });
        return record.append(name, id);
    }

    /** A record that has no id takes the spare one. */
    Write read(BsonDocument record, String spareId) {
        if (idIsInBody) {
            return new Write(addresses.keyOf(null, record), Draft.of(record), false);
        }
        String name = Stream.of(idName, ID, MONGO_ID)
                .filter(record::containsKey)
                .findFirst()
                .orElse(idName);
        ReservedNames reserved = reservedWith(name);
        BsonDocument body = new BsonDocument();
        int position = 0;
        for (Map.Entry<String, BsonValue> field : record.entrySet()) {
            String stored = reserved.stored(field.getKey());
            if (stored != null) {
                body.put(stored, field.getValue());
            } else if (field.getKey().equals(name)) {
                position = body.size();
            }
        }
        Key id = Key.of(id(name, record.get(name, new BsonString(spareId))));
        return new Write(addresses.keyOf(id, body), Draft.of(body).withIdAt(position), !record.containsKey(name));
    }

    /** Only MongoDB's ids are typed. To the other APIs, {@code "id": 7} means the id "7". */
    private static BsonValue id(String name, BsonValue value) {
        if (name.equals(MONGO_ID) || value.isString()) {
            return value;
        }
        if (Numbers.isNumber(value) || value.isBoolean() || value.isObjectId() || value.isBinary()) {
            return new BsonString(JsonText.text(value).replace("\"", ""));
        }
        throw CoreException.invalid("The " + name + " must be text or a number, not " + JsonText.text(value) + ".");
    }

    /** Beside an {@code id}, the NoSQL API's system fields are reserved, so that a dump from Cosmos DB sheds them. */
    private ReservedNames reservedWith(String name) {
        return new ReservedNames(field -> field.equals(name)
                || field.equals(idName)
                || (field.equals(ID) && !name.equals(idName))
                || (name.equals(ID) && SystemFields.RESERVED.reserved().test(field)));
    }
}
