package io.pentacosm.mongo.geo;

import static io.pentacosm.mongo.error.ErrorCode.BAD_VALUE;

import com.google.common.collect.Iterables;
import com.google.common.geometry.S2LatLng;
import com.google.common.geometry.S2Point;
import io.pentacosm.mongo.value.Numerics;
import io.pentacosm.mongo.value.Values;
import java.util.List;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonNull;
import org.bson.BsonNumber;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** A pair of coordinates: x and y, or longitude and latitude. */
public record Position(double x, double y) {
    /** Reads the first two values of an array or a document. */
    static Position parse(@Nullable BsonValue source, boolean allowMore) {
        List<BsonValue> values = valuesOf(source);
        if (values.size() < 2 || (values.size() > 2 && !allowMore)) {
            throw BAD_VALUE.error("Point must be an array or object of two numeric elements: " + Values.quote(source));
        }
        return new Position(coordinate(values.get(0)), coordinate(values.get(1)));
    }

    /** Whether the value is meant as a legacy pair, rather than GeoJSON or a list of places. */
    static boolean startsWithNumber(@Nullable BsonValue source) {
        return Iterables.getFirst(valuesOf(source), BsonNull.VALUE) instanceof BsonNumber;
    }

    static List<BsonValue> valuesOf(@Nullable BsonValue source) {
        return source instanceof BsonDocument document
                ? List.copyOf(document.values())
                : source instanceof BsonArray array ? array : List.of();
    }

    private static double coordinate(BsonValue value) {
        if (value instanceof BsonNumber number && Double.isFinite(Numerics.toDouble(number))) {
            return Numerics.toDouble(number);
        }
        throw BAD_VALUE.error("Point coordinates must be finite numbers, not " + Values.quote(value));
    }

    boolean isOnSphere() {
        return Math.abs(x) <= 180 && Math.abs(y) <= 90;
    }

    S2Point onSphere() {
        if (!isOnSphere()) {
            throw BAD_VALUE.error("longitude/latitude is out of bounds, lng: " + x + " lat: " + y);
        }
        return S2LatLng.fromDegrees(y, x).toPoint();
    }

    double distanceTo(Position other) {
        return Math.sqrt((x - other.x) * (x - other.x) + (y - other.y) * (y - other.y));
    }
}
