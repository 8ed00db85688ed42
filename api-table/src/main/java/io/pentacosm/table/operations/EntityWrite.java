package io.pentacosm.table.operations;

import com.google.common.base.CharMatcher;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.item.Draft;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.item.ItemKey;
import io.pentacosm.core.item.Written;
import io.pentacosm.core.query.ItemWriter;
import io.pentacosm.core.value.Documents;
import io.pentacosm.table.auth.Grant;
import io.pentacosm.table.edm.EntityKey;
import io.pentacosm.table.edm.EntityTags;
import io.pentacosm.table.mapping.EntityMapping;
import io.pentacosm.table.wire.Call;
import io.pentacosm.table.wire.EntityPayload;
import io.pentacosm.table.wire.ErrorCode;
import io.pentacosm.table.wire.Operation;
import io.pentacosm.table.wire.Replies;
import io.pentacosm.table.wire.Resource;
import io.pentacosm.table.wire.TableResponse;
import java.time.Instant;
import java.util.Set;
import org.bson.BsonDocument;
import org.jspecify.annotations.Nullable;

/** One insert, update, upsert or delete, checked and ready to run by itself or as a step of a batch. */
final class EntityWrite {
    private static final int MAX_KEY_LENGTH = 1024;
    private static final int MAX_ENTITY_BYTES = 2 << 20;
    private static final CharMatcher FORBIDDEN_IN_KEYS =
            CharMatcher.anyOf("/\\#?").or(CharMatcher.javaIsoControl());

    private final Call call;
    private final EntityMapping mapping;
    private final EntityKey entityKey;
    private final ItemKey itemKey;
    private final BsonDocument properties;
    private final int payloadBytes;
    private final @Nullable Long ifVersion;

    EntityWrite(Call call, byte[] body, EntityMapping mapping, Grant grant) {
        this.call = call;
        this.mapping = mapping;
        EntityPayload payload = payloadOf(call, body);
        properties = payload.properties();
        payloadBytes = body.length;
        entityKey = call.resource() instanceof Resource.OneEntity entity ? entity.key() : keyOf(payload);
        grant.require(entityKey);
        ifVersion = versionOf(call);
        itemKey = mayCreate() ? mapping.itemKey(entityKey) : existingKey(mapping, entityKey);
    }

    ItemKey itemKey() {
        return itemKey;
    }

    EntityKey entityKey() {
        return entityKey;
    }

    /** Makes the change. Core may call this more than once. */
    Written run(ItemWriter writer) {
        return switch (call.operation()) {
            case INSERT_ENTITY -> new Written(null, writer.create(itemKey, draft(null)));
            case UPDATE_ENTITY, MERGE_ENTITY -> writer.replace(itemKey, ifVersion, this::draft);
            case DELETE_ENTITY -> new Written(writer.delete(itemKey, ifVersion), null);
            default -> writer.edit(itemKey, this::draft);
        };
    }

    TableResponse reply(Written written) {
        Item item = written.after();
        if (item == null) {
            return TableResponse.noContent();
        }
        Replies replies = new Replies(call);
        TableResponse response = call.operation() == Operation.INSERT_ENTITY
                ? replies.created(status -> replies.entity(status, mapping.view(item), Set.of()))
                        .with("Location", replies.locationOf(entityKey))
                : TableResponse.noContent();
        return response.with("ETag", EntityTags.of(item.modified()));
    }

    /** The key for a request that needs the entity to exist, which it cannot if the keys do not fit the container. */
    static ItemKey existingKey(EntityMapping mapping, EntityKey key) {
        try {
            return mapping.itemKey(key);
        } catch (CoreException noSuchKey) {
            throw Errors.resourceNotFound();
        }
    }

    private Draft draft(@Nullable Item old) {
        if (old == null) {
            // Other APIs make items with any keys, and those can be read and changed here.
            checkNewKey("PartitionKey", entityKey.partitionKey());
            checkNewKey("RowKey", entityKey.rowKey());
        }
        boolean merge =
                call.operation() == Operation.MERGE_ENTITY || call.operation() == Operation.INSERT_OR_MERGE_ENTITY;
        Draft draft = Draft.of(checkSize(mapping.apply(old, properties, merge), old == null ? 0 : old.sizeInBytes()));
        return merge && old != null ? draft.asPatch() : draft;
    }

    /** An item that another API made larger than the limit can still be changed, but not grown. */
    private BsonDocument checkSize(BsonDocument body, int oldBytes) {
        // Measuring means encoding, so it is skipped where no JSON of that length could reach the limit.
        boolean mayBeLarge = oldBytes + 4L * payloadBytes > MAX_ENTITY_BYTES;
        if (mayBeLarge && Documents.bytes(body).length > Math.max(MAX_ENTITY_BYTES, oldBytes)) {
            throw ErrorCode.ENTITY_TOO_LARGE.because("The entity is larger than the maximum allowed size (2 MiB).");
        }
        return body;
    }

    private boolean mayCreate() {
        return call.operation() == Operation.INSERT_ENTITY || call.request().header("If-Match") == null;
    }

    private static EntityPayload payloadOf(Call call, byte[] body) {
        boolean mayBeEmpty =
                call.operation() == Operation.MERGE_ENTITY || call.operation() == Operation.INSERT_OR_MERGE_ENTITY;
        if (call.operation() == Operation.DELETE_ENTITY || (mayBeEmpty && body.length == 0)) {
            return new EntityPayload(null, null, new BsonDocument());
        }
        call.request().requireJsonBody();
        return EntityPayload.read(body);
    }

    private static EntityKey keyOf(EntityPayload payload) {
        if (payload.partitionKey() == null || payload.rowKey() == null) {
            throw ErrorCode.PROPERTIES_NEED_VALUE.because("The entity must have a PartitionKey and a RowKey.");
        }
        return new EntityKey(payload.partitionKey(), payload.rowKey());
    }

    private static void checkNewKey(String name, String key) {
        if (key.length() > MAX_KEY_LENGTH) {
            throw ErrorCode.OUT_OF_RANGE_INPUT.because(
                    "The " + name + " is longer than " + MAX_KEY_LENGTH + " characters.");
        }
        if (FORBIDDEN_IN_KEYS.matchesAnyOf(key)) {
            throw ErrorCode.OUT_OF_RANGE_INPUT.because("The " + name + " holds /, \\, #, ? or a control character.");
        }
    }

    /** The version that {@code If-Match} names, or null for any. */
    private static @Nullable Long versionOf(Call call) {
        String tag = call.request().header("If-Match");
        if (tag == null && call.operation() == Operation.DELETE_ENTITY) {
            throw ErrorCode.MISSING_REQUIRED_HEADER.because("A delete needs the If-Match header.");
        }
        if (tag == null || tag.equals("*") || call.operation() == Operation.INSERT_ENTITY) {
            return null;
        }
        try {
            Instant time = EntityTags.timestampOf(tag);
            return time.getEpochSecond() * Item.TICKS_PER_SECOND + time.getNano() / 100;
        } catch (IllegalArgumentException malformed) {
            throw ErrorCode.INVALID_INPUT.because("The etag in If-Match is not valid.");
        }
    }
}
