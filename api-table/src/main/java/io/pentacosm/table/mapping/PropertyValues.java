package io.pentacosm.table.mapping;

import io.pentacosm.core.mapping.JsonText;
import io.pentacosm.core.mapping.JsonView;
import io.pentacosm.core.value.Tagged;
import io.pentacosm.table.edm.EdmType;
import org.bson.BsonBinary;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** How stored values show as properties. What has no Edm type becomes a string. */
final class PropertyValues {
    private PropertyValues() {}

    /** The value as a property, or null for null, which entities do not have. */
    static @Nullable BsonValue shown(BsonValue stored) {
        if (EdmType.ofStored(stored) != null) {
            return stored;
        }
        return switch (stored.getBsonType()) {
            case NULL, UNDEFINED -> null;
            case DECIMAL128 -> new BsonString(stored.asDecimal128().getValue().toString());
            case BINARY -> shownBinary(stored.asBinary());
            default -> asText(stored);
        };
    }

    private static @Nullable BsonValue shownBinary(BsonBinary stored) {
        Tagged tagged = Tagged.of(stored);
        if (tagged == null) {
            return new BsonBinary(stored.getData());
        }
        if (tagged instanceof Tagged.Named named) {
            return shown(named.value());
        }
        if (tagged instanceof Tagged.Decimal decimal) {
            return new BsonString(decimal.value().toString());
        }
        if (tagged instanceof Tagged.Varint varint) {
            return varint.plain().isInt64()
                    ? varint.plain()
                    : new BsonString(varint.value().toString());
        }
        return asText(stored);
    }

    private static BsonValue asText(BsonValue stored) {
        BsonValue json = JsonView.of(stored);
        return json.isString() ? json : new BsonString(JsonText.text(json));
    }
}
