package io.pentacosm.mongo.write;

import static io.pentacosm.mongo.error.ErrorCode.BAD_VALUE;
import static io.pentacosm.mongo.error.ErrorCode.BSON_OBJECT_TOO_LARGE;
import static io.pentacosm.mongo.error.ErrorCode.DOLLAR_PREFIXED_FIELD_NAME;
import static io.pentacosm.mongo.error.ErrorCode.INVALID_ID_FIELD;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.pentacosm.core.item.Key;
import io.pentacosm.core.mapping.Addresses;
import io.pentacosm.core.value.BsonCursor;
import io.pentacosm.core.value.Documents;
import io.pentacosm.core.value.FieldPath;
import io.pentacosm.mongo.catalog.StoredCollection;
import io.pentacosm.mongo.value.BsonCheck;
import io.pentacosm.mongo.value.DottedPath;
import io.pentacosm.mongo.value.Timestamps;
import io.pentacosm.mongo.value.Types;
import io.pentacosm.mongo.value.Values;
import java.nio.ByteOrder;
import java.util.List;
import org.bson.BsonDocument;
import org.bson.BsonObjectId;
import org.bson.BsonTimestamp;
import org.bson.BsonType;
import org.bson.BsonUndefined;
import org.bson.BsonValue;
import org.bson.RawBsonDocument;

/** MongoDB's rules for a document that is about to be stored. */
final class NewDocuments {
    private static final BsonTimestamp EMPTY_TIMESTAMP = new BsonTimestamp();
    private static final byte[] ID = Values.ID.getBytes(UTF_8);

    private NewDocuments() {}

    /** As {@link #prepare(BsonDocument)}, but in a CQL table the key columns, if given, make a missing {@code _id}. */
    static RawBsonDocument prepare(StoredCollection collection, BsonDocument given) {
        List<FieldPath> columns = collection.settings().keys().idFields();
        Addresses addresses = collection.mapping().addresses();
        if (collection.settings().schema() == null || Documents.get(given, Values.ID) != null) {
            return prepare(given);
        }
        Key id = new Key(columns.stream()
                .map(column -> addresses.keyField(column, given))
                .toList());
        if (id.parts().contains(Key.MISSING)) {
            return prepare(given);
        }
        BsonDocument identified = new BsonDocument(Values.ID, addresses.idValue(id));
        Documents.forEach(given, identified::put);
        return prepare(identified);
    }

    /** Gives the document an {@code _id} if it lacks one, and the time in place of empty timestamps. */
    static RawBsonDocument prepare(BsonDocument given) {
        RawBsonDocument raw = Documents.raw(given);
        int ids = 0;
        boolean hasEmptyTimestamp = false;
        for (BsonCursor field = new BsonCursor(raw); field.next(); ) {
            if (field.nameIs(ID)) {
                ids++;
                checkId(field.value());
            }
            hasEmptyTimestamp |=
                    field.type() == BsonType.TIMESTAMP && field.value().equals(EMPTY_TIMESTAMP);
        }
        if (ids > 1) {
            throw BAD_VALUE.error("can't have multiple _id fields in one document");
        }
        return withinLimits(ids == 1 && !hasEmptyTimestamp ? raw : completed(raw));
    }

    private static BsonDocument completed(BsonDocument given) {
        BsonDocument document = new BsonDocument(Values.ID, new BsonObjectId());
        Documents.forEach(
                given,
                (name, value) -> document.put(
                        name, value.equals(EMPTY_TIMESTAMP) && !name.equals(Values.ID) ? Timestamps.next() : value));
        return document;
    }

    private static void checkId(BsonValue id) {
        if (id.isArray() || id.isRegularExpression() || id instanceof BsonUndefined) {
            throw INVALID_ID_FIELD.error("The '_id' value cannot be of type " + Types.name(id));
        }
        checkIdNames(id);
    }

    private static void checkIdNames(BsonValue value) {
        if (value instanceof BsonDocument document) {
            document.forEach((name, field) -> {
                if (DottedPath.isOperator(name)) {
                    throw DOLLAR_PREFIXED_FIELD_NAME.error(
                            "_id fields may not contain '$'-prefixed fields: " + name + " is not valid for storage.");
                }
                checkIdNames(field);
            });
        }
    }

    static RawBsonDocument withinLimits(BsonDocument document) {
        RawBsonDocument raw = Documents.raw(document);
        if (Values.size(raw) > Values.MAX_BYTES) {
            throw BSON_OBJECT_TOO_LARGE.error(
                    "The document has " + Values.size(raw) + " bytes, and the most is " + Values.MAX_BYTES);
        }
        BsonCheck.skipDocument(Values.bytes(raw).order(ByteOrder.LITTLE_ENDIAN), Values.MAX_DEPTH);
        return raw;
    }
}
