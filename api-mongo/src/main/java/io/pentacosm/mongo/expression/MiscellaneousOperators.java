package io.pentacosm.mongo.expression;

import com.google.common.base.Utf8;
import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.execution.Row;
import io.pentacosm.mongo.value.Values;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.ToIntFunction;
import org.bson.BsonArray;
import org.bson.BsonBinary;
import org.bson.BsonDouble;
import org.bson.BsonInt32;
import org.bson.BsonInt64;
import org.bson.BsonTimestamp;
import org.bson.BsonValue;

/** Literals, metadata, sizes, timestamps, hashes and random numbers. */
final class MiscellaneousOperators {
    private static final Set<String> METADATA = Set.of(
            Row.RECORD_ID,
            Row.TEXT_SCORE,
            Row.GEO_NEAR_DISTANCE,
            Row.GEO_NEAR_POINT,
            "randVal",
            "sortKey",
            "indexKey",
            "searchScore",
            "searchHighlights",
            "searchScoreDetails",
            "vectorSearchScore");

    private MiscellaneousOperators() {}

    static void addTo(OperatorTable table) {
        table.add("$literal", call -> new Node.Constant(call.operand()));
        table.add("$const", call -> new Node.Constant(call.operand()));
        table.add("$meta", MiscellaneousOperators::metadata);
        table.add("$rand", MiscellaneousOperators::random);
        table.add(
                "$binarySize",
                call -> call.unaryOrNull(value -> new BsonInt32(
                        value instanceof BsonBinary binary
                                ? binary.getData().length
                                : Utf8.encodedLength(call.string(value, 51276)))));
        table.add(
                "$bsonSize",
                call -> call.unaryOrNull(value -> new BsonInt32(Values.size(call.document(value, 31393)))));
        table.add("$tsSecond", call -> timestampPart(call, 5687301, BsonTimestamp::getTime));
        table.add("$tsIncrement", call -> timestampPart(call, 5687302, BsonTimestamp::getInc));
        table.add("$toHashedIndexKey", call -> {
            Node input = call.compiler().compile(call.operand());
            return frame -> new BsonInt64(IndexHash.of(input.element(frame)));
        });
        table.add("$function", call -> {
            throw MongoError.unsupported("Server-side JavaScript ($function)");
        });
    }

    private static Node metadata(Call call) {
        String name = call.string(call.operand(), 17307);
        if (!METADATA.contains(name)) {
            throw MongoError.at(17308, "Unsupported argument to $meta: " + name);
        }
        if (name.equals("indexKey") || name.equals("sortKey")) {
            throw MongoError.unsupported("$meta: \"" + name + "\"");
        }
        boolean required = name.equals(Row.TEXT_SCORE) || name.startsWith("geoNear");
        return call.compiler().ofRow(frame -> {
            BsonValue value = frame.row().metadata().get(name);
            if (value == null && required) {
                throw MongoError.at(40218, "query requires " + name + " metadata, but it is not available");
            }
            return value;
        });
    }

    private static Node random(Call call) {
        boolean empty = call.operand() instanceof BsonArray array
                ? array.isEmpty()
                : call.document(call.operand(), 10065).isEmpty();
        if (!empty) {
            throw call.error(3040501, "does not currently accept arguments");
        }
        return call.compiler()
                .varying(frame -> new BsonDouble(ThreadLocalRandom.current().nextDouble()));
    }

    private static Node timestampPart(Call call, int code, ToIntFunction<BsonTimestamp> part) {
        return call.unaryOrNull(value -> {
            if (!(value instanceof BsonTimestamp timestamp)) {
                throw call.wrongType(code, "a timestamp", value);
            }
            return new BsonInt64(Integer.toUnsignedLong(part.applyAsInt(timestamp)));
        });
    }
}
