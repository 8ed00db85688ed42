package io.pentacosm.nosql.mapping;

import static io.pentacosm.nosql.mapping.SystemFields.RESERVED;

import com.google.common.base.Utf8;
import io.pentacosm.core.catalog.ContainerSettings;
import io.pentacosm.core.catalog.ExpiryRules;
import io.pentacosm.core.item.Draft;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.item.ItemKey;
import io.pentacosm.core.item.Key;
import io.pentacosm.core.mapping.Addresses;
import io.pentacosm.core.mapping.JsonText;
import io.pentacosm.core.mapping.Merge;
import io.pentacosm.core.value.FieldPath;
import io.pentacosm.nosql.protocol.NoSqlException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.bson.BsonDocument;
import org.bson.BsonNumber;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** A JSON document that a client wrote, on its way to becoming an item: the inverse of {@link ItemView}. */
public final class WrittenItem {
    private static final int MAX_ID_BYTES = 1023;
    private static final int MAX_KEY_PART_BYTES = 2048;
    private static final int MAX_NESTING = 128;
    private static final String TIME_TO_LIVE = "ttl";

    private final ContainerSettings settings;
    private final BsonString id;
    private final int idPosition;
    private final BsonDocument fields = new BsonDocument();
    private final List<BsonValue> partitionJson = new ArrayList<>();
    private final BsonDocument newBody;
    private final ItemKey key;

    /** Refuses a document without a usable id or partition key. System fields in it are dropped. */
    public WrittenItem(ContainerSettings settings, Addresses addresses, BsonDocument document) {
        this.settings = settings;
        if (!(document.get(SystemFields.ID) instanceof BsonString text)) {
            throw NoSqlException.badRequest(
                    "The input content is invalid because the required property 'id' is missing or is not a string.");
        }
        id = text;
        checkNesting(document.values(), 1);
        idPosition = copyFields(document);
        newBody = withKeysRead(addresses);
        key = addresses.keyOf(addresses.parseUrlId(id.getValue()), newBody);
    }

    public ItemKey key() {
        return key;
    }

    /** The partition key as a client finds it in the document, without the parts that the id fills in. */
    public List<BsonValue> partitionJson() {
        return partitionJson;
    }

    /** What the item becomes. Whatever looks the same as in the current item keeps its stored type. */
    public Draft applyTo(@Nullable Item current, ItemView view) {
        if (current == null) {
            checkKeySizes();
            checkTimeToLive(null);
            return Draft.of(newBody).withIdAt(idPosition);
        }
        BsonDocument shown = view.shownFields(current);
        checkTimeToLive(shown.get(TIME_TO_LIVE));
        return Draft.of(Merge.JSON.document(current.body(), shown, fields)).withIdAt(idPosition);
    }

    /** Returns how many of the user's fields came before the id. */
    private int copyFields(BsonDocument document) {
        int beforeId = 0;
        for (Map.Entry<String, BsonValue> field : document.entrySet()) {
            String stored = RESERVED.stored(field.getKey());
            if (stored != null) {
                fields.put(stored, field.getValue());
            } else if (field.getKey().equals(SystemFields.ID)) {
                beforeId = fields.size();
            }
        }
        return beforeId;
    }

    /** The fields, with each part of the partition key read from its spelling. */
    private BsonDocument withKeysRead(Addresses addresses) {
        BsonDocument body = fields;
        List<FieldPath> paths = settings.keys().partition();
        for (int part = 0; part < paths.size(); part++) {
            BsonValue json = addresses.partIsJsonId(part) ? id : paths.get(part).find(fields);
            partitionJson.add(json == null ? Key.MISSING : json);
            if (json != null && !addresses.partIsJsonId(part)) {
                BsonValue stored = addresses.partOfJson(part, json);
                body = (!json.isString() || stored.equals(json))
                        ? body
                        : paths.get(part).with(body, stored);
            }
        }
        return body;
    }

    /** Only for new items: another API may have made longer keys, and those items must stay writable. */
    private void checkKeySizes() {
        if (Utf8.encodedLength(id.getValue()) > MAX_ID_BYTES) {
            throw NoSqlException.badRequest("The id is longer than " + MAX_ID_BYTES
                    + " bytes. Ensure to provide a unique non-empty string less than '" + (MAX_ID_BYTES + 1)
                    + "' characters.");
        }
        for (BsonValue part : partitionJson) {
            if (part instanceof BsonString text && Utf8.encodedLength(text.getValue()) > MAX_KEY_PART_BYTES) {
                throw NoSqlException.badRequest("The partition key is longer than " + MAX_KEY_PART_BYTES + " bytes.");
            }
        }
    }

    private void checkTimeToLive(@Nullable BsonValue before) {
        BsonValue seconds = fields.get(TIME_TO_LIVE);
        if (seconds == null || seconds.equals(before) || settings.expiry().defaultSeconds() == null) {
            return;
        }
        boolean valid = seconds instanceof BsonNumber number
                && number.doubleValue() == number.intValue()
                && (number.intValue() > 0 || number.intValue() == ExpiryRules.NO_DEFAULT);
        if (!valid) {
            throw NoSqlException.badRequest("The input ttl " + JsonText.text(seconds)
                    + " is invalid. It must be a whole number of seconds from 1 to 2147483647, or -1 for never.");
        }
    }

    private static void checkNesting(Collection<BsonValue> values, int depth) {
        for (BsonValue value : values) {
            if (value.isDocument() || value.isArray()) {
                if (depth > MAX_NESTING) {
                    throw NoSqlException.badRequest("The item is nested more than " + MAX_NESTING + " levels deep.");
                }
                checkNesting(
                        value.isArray() ? value.asArray() : value.asDocument().values(), depth + 1);
            }
        }
    }
}
