package io.pentacosm.table.wire;

import com.fasterxml.jackson.core.JsonGenerator;
import com.google.common.base.Strings;
import io.pentacosm.core.host.AccountKeys;
import io.pentacosm.table.edm.DateTimes;
import io.pentacosm.table.edm.EdmType;
import io.pentacosm.table.edm.Entity;
import io.pentacosm.table.edm.EntityKey;
import io.pentacosm.table.edm.EntityTags;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.bson.BsonValue;

/** Writes the JSON replies to one call, with the metadata that it asked for. */
public record Replies(Call call) {
    public static final String TABLE_NAME = "TableName";
    private static final String TABLES = "Tables";
    private static final String ELEMENT = "/@Element";

    public TableResponse table(int status, String name) {
        return reply(status, TABLES + ELEMENT, json -> writeTable(json, name));
    }

    public TableResponse tables(List<String> names) {
        return reply(200, TABLES, json -> {
            json.writeArrayFieldStart("value");
            for (String name : names) {
                json.writeStartObject();
                writeTable(json, name);
                json.writeEndObject();
            }
            json.writeEndArray();
        });
    }

    /** One entity with the selected properties, or all of them if none is selected. */
    public TableResponse entity(int status, Entity entity, Set<String> selected) {
        String tag = EntityTags.of(entity.timestamp());
        return reply(
                        status,
                        ResourcePath.escape(call.table()) + ELEMENT,
                        json -> writeEntity(json, entity, tag, selected))
                .with("ETag", tag);
    }

    public TableResponse entities(List<Entity> entities, Set<String> selected) {
        return reply(200, ResourcePath.escape(call.table()), json -> {
            json.writeArrayFieldStart("value");
            for (Entity entity : entities) {
                json.writeStartObject();
                writeEntity(json, entity, EntityTags.of(entity.timestamp()), selected);
                json.writeEndObject();
            }
            json.writeEndArray();
        });
    }

    /** The reply to a creation: what was made, unless the client prefers not to see it. */
    public TableResponse created(IntFunction<TableResponse> content) {
        String preference = Strings.nullToEmpty(call.request().header("Prefer"));
        if ("return-no-content".equals(preference)) {
            return TableResponse.noContent().with("Preference-Applied", preference);
        }
        TableResponse response = content.apply(201);
        return "return-content".equals(preference) ? response.with("Preference-Applied", preference) : response;
    }

    public String locationOfTable(String name) {
        return endpoint() + ResourcePath.ofTable(name);
    }

    public String locationOf(EntityKey key) {
        return endpoint() + ResourcePath.ofEntity(call.table(), key);
    }

    private TableResponse reply(int status, String context, Json.Members members) {
        byte[] body = Json.object(json -> {
            if (call.metadata() != Metadata.NONE) {
                json.writeStringField("odata.metadata", endpoint() + "$metadata#" + context);
            }
            members.writeTo(json);
        });
        return TableResponse.of(status, call.metadata().contentType(), body);
    }

    private void writeTable(JsonGenerator json, String name) throws IOException {
        if (call.metadata() == Metadata.FULL) {
            writeLinks(json, TABLES, ResourcePath.ofTable(name));
        }
        json.writeStringField(TABLE_NAME, name);
    }

    private void writeEntity(JsonGenerator json, Entity entity, String tag, Set<String> selected) throws IOException {
        if (call.metadata() == Metadata.FULL) {
            writeLinks(json, call.table(), ResourcePath.ofEntity(call.table(), entity.key()));
        }
        if (call.metadata() != Metadata.NONE) {
            json.writeStringField("odata.etag", tag);
        }
        if (shows(selected, Entity.PARTITION_KEY)) {
            json.writeStringField(Entity.PARTITION_KEY, entity.key().partitionKey());
        }
        if (shows(selected, Entity.ROW_KEY)) {
            json.writeStringField(Entity.ROW_KEY, entity.key().rowKey());
        }
        if (shows(selected, Entity.TIMESTAMP)) {
            if (call.metadata() == Metadata.FULL) {
                json.writeStringField(Entity.TIMESTAMP + EntityPayload.TYPE_SUFFIX, EdmType.DATE_TIME.wireName());
            }
            json.writeStringField(Entity.TIMESTAMP, DateTimes.format(entity.timestamp()));
        }
        for (Map.Entry<String, BsonValue> property : entity.properties().entrySet()) {
            if (shows(selected, property.getKey())) {
                writeProperty(json, property.getKey(), property.getValue());
            }
        }
        for (String name : selected) {
            // The JavaScript SDK selects the etag by its name, and a null would overwrite it.
            if (entity.get(name) == null && !name.startsWith(EntityPayload.ODATA_PREFIX)) {
                json.writeNullField(name);
            }
        }
    }

    private static boolean shows(Set<String> selected, String name) {
        return selected.isEmpty() || selected.contains(name);
    }

    private void writeLinks(JsonGenerator json, String type, String path) throws IOException {
        json.writeStringField("odata.type", AccountKeys.ACCOUNT_NAME + "." + type);
        json.writeStringField("odata.id", endpoint() + path);
        json.writeStringField("odata.editLink", path);
    }

    /** What JSON cannot tell by itself goes as a string, after an annotation that names its type. */
    private void writeProperty(JsonGenerator json, String name, BsonValue value) throws IOException {
        EdmType type = EdmType.of(value);
        if (type == EdmType.BOOLEAN) {
            json.writeBooleanField(name, value.asBoolean().getValue());
        } else if (type == EdmType.INT32) {
            json.writeNumberField(name, value.asInt32().getValue());
        } else if (type == EdmType.DOUBLE && Double.isFinite(value.asDouble().getValue())) {
            json.writeNumberField(name, value.asDouble().getValue());
        } else {
            if (type != EdmType.STRING && call.metadata() != Metadata.NONE) {
                json.writeStringField(name + EntityPayload.TYPE_SUFFIX, type.wireName());
            }
            json.writeStringField(name, type.format(value));
        }
    }

    private String endpoint() {
        return ResourcePath.endpoint(call.request().origin(), call.resource().database());
    }
}
