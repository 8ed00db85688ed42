package io.pentacosm.nosql.sql.function;

import static io.pentacosm.nosql.sql.function.Signature.Type.ANY;
import static io.pentacosm.nosql.sql.function.Signature.Type.OBJECT;
import static io.pentacosm.nosql.sql.function.Signature.takes;
import static io.pentacosm.nosql.sql.value.Values.UNDEFINED;

import io.pentacosm.nosql.sql.spatial.InvalidShapeException;
import io.pentacosm.nosql.sql.spatial.Shape;
import io.pentacosm.nosql.sql.value.Values;
import java.util.function.Function;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.bson.BsonValue;

/** Functions of GeoJSON shapes. A shape that is not valid gives undefined. */
final class SpatialFunctions {
    private SpatialFunctions() {}

    static void addTo(Functions table) {
        add(table, "ST_AREA", takes(OBJECT), call -> Values.of(shape(call, 0).area()));
        add(
                table,
                "ST_DISTANCE",
                takes(OBJECT, OBJECT),
                call -> Values.of(shape(call, 0).distanceTo(shape(call, 1), call.context()::checkTime)));
        add(
                table,
                "ST_INTERSECTS",
                takes(OBJECT, OBJECT),
                call -> Values.of(shape(call, 0).intersects(shape(call, 1))));
        add(
                table,
                "ST_WITHIN",
                takes(OBJECT, OBJECT),
                call -> Values.of(shape(call, 0).isWithin(shape(call, 1))));
        table.add("ST_ISVALID", takes(ANY), call -> Values.property(validity(call), "valid"));
        table.add("ST_ISVALIDDETAILED", takes(ANY), SpatialFunctions::validity);
    }

    private static void add(Functions table, String name, Signature signature, Function<Arguments, BsonValue> body) {
        table.add(name, signature, call -> {
            try {
                return body.apply(call);
            } catch (InvalidShapeException invalid) {
                return UNDEFINED;
            }
        });
    }

    private static Shape shape(Arguments call, int index) {
        return call.context().shapes().read(call.value(index));
    }

    private static BsonValue validity(Arguments call) {
        if (!Values.isDefined(call.value(0))) {
            return UNDEFINED;
        }
        try {
            shape(call, 0);
            return new BsonDocument("valid", BsonBoolean.TRUE);
        } catch (InvalidShapeException invalid) {
            return new BsonDocument("valid", BsonBoolean.FALSE).append("reason", Values.of(invalid.reason()));
        }
    }
}
