package io.pentacosm.mongo.geo;

import static io.pentacosm.mongo.error.ErrorCode.BAD_VALUE;

import com.google.common.collect.Range;
import com.google.common.geometry.S2CellId;
import com.google.common.geometry.S2Region;
import com.google.common.geometry.S2RegionCoverer;
import io.pentacosm.core.query.ValueRange;
import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.bson.BsonDocument;
import org.bson.BsonDouble;
import org.bson.BsonInt64;
import org.bson.BsonValue;

/** What geospatial indexes hold: the cells that cover a shape on the sphere, and the x of a point on the plane. */
public final class GeoTerms {
    private static final S2RegionCoverer COVERER =
            S2RegionCoverer.builder().setMaxCells(12).setMaxLevel(23).build();

    private GeoTerms() {}

    public static List<BsonValue> onSphere(BsonValue place) {
        Shape shape;
        try {
            if (place instanceof BsonDocument geometry && GeoJson.windsStrictly(geometry)) {
                throw BAD_VALUE.error("can't index geometry with strict winding order");
            }
            shape = Shape.parse(place);
            if (shape.position() != null) {
                return List.of(new BsonInt64(
                        S2CellId.fromPoint(shape.position().onSphere()).id()));
            }
        } catch (MongoError malformed) {
            throw MongoError.at(16755, "Can't extract geo keys: " + malformed.getMessage());
        }
        return COVERER.getCovering(shape.region()).cellIds().stream()
                .<BsonValue>map(cell -> new BsonInt64(cell.id()))
                .toList();
    }

    /** Two cells overlap if one lies in the other, so these are the cells below and above those that cover the region. */
    public static List<ValueRange> overlapping(S2Region region) {
        List<ValueRange> ranges = new ArrayList<>();
        Set<Long> ancestors = new TreeSet<>();
        for (S2CellId cell : COVERER.getCovering(region)) {
            ranges.add(between(
                    new BsonInt64(cell.rangeMin().id()),
                    new BsonInt64(cell.rangeMax().id())));
            IntStream.range(0, cell.level())
                    .forEach(level -> ancestors.add(cell.parent(level).id()));
        }
        ancestors.forEach(id -> ranges.add(ValueRange.equalTo(new BsonInt64(id))));
        return ranges;
    }

    public static List<BsonValue> onPlane(BsonValue place, double min, double max) {
        if (!place.isArray() && !place.isDocument()) {
            throw MongoError.at(16804, "location object expected, location array not in correct format");
        }
        List<BsonValue> values = Position.valuesOf(place);
        if (values.isEmpty()) {
            return List.of();
        }
        Shape shape = Position.startsWithNumber(place) ? Shape.tryParse(place) : null;
        Position position = shape == null ? null : shape.position();
        if (position == null) {
            throw MongoError.at(
                    values.size() == 1 ? 13068 : 13026,
                    "geo values must be 'legacy coordinate pairs' for 2d indexes: " + Values.quote(place));
        }
        if (Math.min(position.x(), position.y()) < min || Math.max(position.x(), position.y()) > max) {
            throw MongoError.at(13027, "point not in interval of [ " + min + ", " + max + " ]");
        }
        return List.of(new BsonDouble(position.x()));
    }

    public static List<ValueRange> across(Range<Double> xBound) {
        return List.of(between(new BsonDouble(xBound.lowerEndpoint()), new BsonDouble(xBound.upperEndpoint())));
    }

    private static ValueRange between(BsonValue from, BsonValue to) {
        return ValueRange.above(from, true).intersect(ValueRange.below(to, true));
    }
}
