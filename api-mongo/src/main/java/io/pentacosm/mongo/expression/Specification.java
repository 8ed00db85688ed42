package io.pentacosm.mongo.expression;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.value.Types;
import java.util.Arrays;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** The named arguments of an operator or stage that has an error code of its own for each mistake in them. */
public record Specification(String owner, BsonDocument fields) {
    public static Specification of(String owner, BsonValue operand, int notObjectCode) {
        if (operand instanceof BsonDocument document) {
            return new Specification(owner, document);
        }
        throw MongoError.at(
                notObjectCode, owner + " requires an object as its argument, found: " + Types.name(operand));
    }

    @CanIgnoreReturnValue
    public Specification allowOnly(int unknownCode, String... names) {
        for (String name : fields.keySet()) {
            if (!Arrays.asList(names).contains(name)) {
                throw MongoError.at(unknownCode, "Unrecognized argument to " + owner + ": " + name);
            }
        }
        return this;
    }

    public @Nullable BsonValue optional(String name) {
        return fields.get(name);
    }

    public BsonValue required(String name, int missingCode) {
        BsonValue value = fields.get(name);
        if (value == null) {
            throw MongoError.at(missingCode, "Missing '" + name + "' parameter to " + owner);
        }
        return value;
    }

    /** The argument if it is given, which must then be of this type. */
    public <T extends BsonValue> @Nullable T optional(String name, Class<T> type, int wrongTypeCode) {
        return fields.containsKey(name) ? required(name, type, wrongTypeCode, wrongTypeCode) : null;
    }

    public <T extends BsonValue> T required(String name, Class<T> type, int missingCode, int wrongTypeCode) {
        BsonValue value = required(name, missingCode);
        if (!type.isInstance(value)) {
            throw MongoError.at(
                    wrongTypeCode,
                    "The '" + name + "' parameter to " + owner + " cannot be of type " + Types.name(value));
        }
        return type.cast(value);
    }
}
