package io.pentacosm.mongo.geo;

import static io.pentacosm.mongo.error.ErrorCode.BAD_VALUE;
import static java.util.Objects.requireNonNull;

import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.value.Numerics;
import io.pentacosm.mongo.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonDouble;
import org.bson.BsonNumber;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** What {@code $near}, {@code $nearSphere} and {@code $geoNear} ask for: places within a range of distances from a point. */
public record NearSearch(Position origin, Measure measure, double minDistance, double maxDistance) {
    public static final Set<String> OPERATORS = Set.of("$near", "$nearSphere", "$geoNear");

    private static final double EARTH_RADIUS_METRES = 6_378_100;

    /** A GeoJSON origin is measured in metres. A legacy pair is measured on the plane, or on the sphere in radians. */
    public enum Measure {
        PLANE,
        RADIANS,
        METRES
    }

    /** Parses all the operators on one field, among which is one of {@link #OPERATORS}. */
    public static NearSearch parse(BsonDocument operators) {
        String operator = operators.keySet().stream()
                .filter(OPERATORS::contains)
                .findFirst()
                .orElseThrow();
        BsonValue operand = requireNonNull(operators.get(operator));
        if (operand instanceof BsonDocument nested && nested.keySet().stream().anyMatch(name -> name.startsWith("$"))) {
            if (operators.size() > 1) {
                throw operators.keySet().stream()
                                .allMatch(name -> OPERATORS.contains(name) || name.endsWith("Distance"))
                        ? BAD_VALUE.error("geo near accepts just one argument when querying for a GeoJSON point")
                        : mixed();
            }
            return ofGeometry(nested);
        }
        if (!operators.keySet().stream()
                .allMatch(Set.of(operator, "$minDistance", "$maxDistance", "$uniqueDocs")::contains)) {
            throw mixed();
        }
        List<BsonValue> values = Position.valuesOf(operand);
        boolean withDistance = values.size() == 3 && Position.startsWithNumber(operand);
        BsonValue max = operators.get("$maxDistance", withDistance ? values.get(2) : new BsonDouble(Double.MAX_VALUE));
        return from(
                withDistance ? new BsonArray(values.subList(0, 2)) : operand,
                operator.equals("$nearSphere"),
                distance(operators.get("$minDistance"), 0, 16893, 16894),
                distance(max, 0, 16895, 16896));
    }

    private static NearSearch ofGeometry(BsonDocument nested) {
        if (!Set.of("$geometry", "$minDistance", "$maxDistance").containsAll(nested.keySet())
                || !nested.containsKey("$geometry")) {
            throw BAD_VALUE.error("A geo near query takes a $geometry, and perhaps $minDistance and $maxDistance: "
                    + Values.quote(nested));
        }
        int code = BAD_VALUE.number();
        double min = distance(nested.get("$minDistance"), 0, code, code);
        double max = distance(nested.get("$maxDistance"), Double.MAX_VALUE, code, code);
        return new NearSearch(
                from(requireNonNull(nested.get("$geometry")), true, min, max).origin, Measure.METRES, min, max);
    }

    /** The origin is a legacy pair or a GeoJSON point. */
    public static NearSearch from(BsonValue origin, boolean spherical, double min, double max) {
        if (origin instanceof BsonDocument point && !Position.startsWithNumber(point)) {
            if (GeoJson.windsStrictly(point)) {
                throw BAD_VALUE.error("Strict winding order is only supported by polygon");
            }
            return new NearSearch(
                    requireNonNull(GeoJson.point(point.get("coordinates")).position()), Measure.METRES, min, max);
        }
        Position position = Position.parse(origin, false);
        if (spherical && !position.isOnSphere()) {
            throw BAD_VALUE.error("Legacy point is out of bounds for spherical query");
        }
        return new NearSearch(position, spherical ? Measure.RADIANS : Measure.PLANE, min, max);
    }

    private static double distance(@Nullable BsonValue given, double fallback, int typeCode, int rangeCode) {
        if (given == null) {
            return fallback;
        }
        if (!(given instanceof BsonNumber number)) {
            throw MongoError.at(typeCode, "$minDistance and $maxDistance must be numbers");
        }
        double distance = Numerics.toDouble(number);
        if (!(distance >= 0) || Double.isInfinite(distance)) {
            throw MongoError.at(rangeCode, "$minDistance and $maxDistance must be non-negative");
        }
        return distance;
    }

    private static MongoError mixed() {
        return MongoError.at(34413, "A geo near operator cannot be mixed with other operators on its field");
    }

    /** NaN if the value is no place that can be measured. */
    public double distanceTo(@Nullable BsonValue place) {
        Shape shape = Shape.tryParse(place);
        if (shape == null) {
            return Double.NaN;
        }
        if (measure == Measure.PLANE) {
            return shape.position() == null ? Double.NaN : origin.distanceTo(shape.position());
        }
        return shape.angleTo(origin.onSphere()) * unitsPerRadian();
    }

    public boolean isInRange(double distance) {
        return distance >= minDistance && distance <= maxDistance;
    }

    /** An area that touches every place up to this distance. */
    public Area surroundings(double distance) {
        return measure == Measure.PLANE
                ? Area.circle(origin, distance)
                : Area.cap(origin.onSphere(), distance / unitsPerRadian());
    }

    /** The outer edges of widening rings, in which to look for the nearest places first. The last is the greatest distance. */
    public List<Double> rings() {
        double unitsPerDegree = measure == Measure.PLANE ? 1 : Math.toRadians(unitsPerRadian());
        List<Double> rings = new ArrayList<>();
        for (double degrees = 0.004; degrees < 90 && degrees * unitsPerDegree < maxDistance; degrees *= 5) {
            rings.add(degrees * unitsPerDegree);
        }
        rings.add(maxDistance);
        return rings;
    }

    private double unitsPerRadian() {
        return measure == Measure.METRES ? EARTH_RADIUS_METRES : 1;
    }
}
