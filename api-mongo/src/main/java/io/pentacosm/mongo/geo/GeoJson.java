package io.pentacosm.mongo.geo;

import static io.pentacosm.mongo.error.ErrorCode.BAD_VALUE;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Iterables;
import com.google.common.geometry.S2Loop;
import com.google.common.geometry.S2Point;
import com.google.common.geometry.S2Polygon;
import com.google.common.geometry.S2Polyline;
import io.pentacosm.mongo.value.DottedPath;
import io.pentacosm.mongo.value.Types;
import io.pentacosm.mongo.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** Reads GeoJSON geometries, and refuses those that make no sense on the sphere. */
final class GeoJson {
    private static final Set<String> ORDINARY_SYSTEMS = Set.of("urn:ogc:def:crs:OGC:1.3:CRS84", "EPSG:4326");
    /** Under this reference system a ring's direction says which side is inside, so a polygon may exceed a hemisphere. */
    private static final String STRICT_WINDING = "urn:x-mongodb:crs:strictwinding:EPSG:4326";

    private GeoJson() {}

    static Shape parse(BsonValue source) {
        if (!(source instanceof BsonDocument geometry)) {
            throw BAD_VALUE.error("geo element must be an array or object: " + Values.quote(source));
        }
        String type = requireNonNullElse(Types.text(geometry.get("type")), "");
        boolean strict = windsStrictly(geometry);
        if (strict && !type.equals("Polygon")) {
            throw BAD_VALUE.error("Strict winding order is only supported by polygon");
        }
        BsonValue coordinates = geometry.get("coordinates");
        return switch (type) {
            case "Point" -> point(coordinates);
            case "LineString" -> line(coordinates);
            case "Polygon" -> polygon(coordinates, strict);
            case "MultiPoint" -> each(coordinates, GeoJson::point);
            case "MultiLineString" -> each(coordinates, GeoJson::line);
            case "MultiPolygon" -> each(coordinates, rings -> polygon(rings, false));
            case "GeometryCollection" -> each(geometry.get("geometries"), GeoJson::member);
            default -> throw BAD_VALUE.error("unknown GeoJSON type: " + Values.quote(source));
        };
    }

    static boolean windsStrictly(BsonDocument geometry) {
        BsonValue system = geometry.get("crs");
        if (system == null) {
            return false;
        }
        String name = "name".equals(Types.text(DottedPath.step(system, "type")))
                ? Types.text(DottedPath.of("crs.properties.name").get(geometry))
                : null;
        if (name == null || !(ORDINARY_SYSTEMS.contains(name) || name.equals(STRICT_WINDING))) {
            throw BAD_VALUE.error("Unknown GeoJSON CRS: " + Values.quote(system));
        }
        return name.equals(STRICT_WINDING);
    }

    private static Shape member(BsonValue geometry) {
        if (DottedPath.step(geometry, "geometries") != null) {
            throw BAD_VALUE.error("GeometryCollections cannot be nested");
        }
        return parse(geometry);
    }

    private static Shape each(@Nullable BsonValue list, Function<BsonValue, Shape> part) {
        return Shape.union(nonEmpty(list).stream().map(part).toList());
    }

    static Shape point(@Nullable BsonValue coordinates) {
        Position position = Position.parse(coordinates, true);
        return new Shape(List.of(position.onSphere()), List.of(), List.of(), position);
    }

    private static Shape line(@Nullable BsonValue coordinates) {
        List<S2Point> vertices = vertices(coordinates);
        if (vertices.size() < 2) {
            throw BAD_VALUE.error("GeoJSON LineString must have at least 2 vertices: " + Values.quote(coordinates));
        }
        return new Shape(List.of(), List.of(new S2Polyline(vertices)), List.of(), null);
    }

    private static Shape polygon(@Nullable BsonValue rings, boolean strict) {
        List<S2Loop> loops =
                nonEmpty(rings).stream().map(GeoJson::loop).collect(Collectors.toCollection(ArrayList::new));
        if (strict && loops.size() > 1) {
            throw BAD_VALUE.error("Only one simple loop is allowed in a big polygon");
        }
        if (!strict) {
            loops.forEach(S2Loop::normalize);
        }
        if (!loops.stream().skip(1).allMatch(loops.get(0)::contains)) {
            throw BAD_VALUE.error(
                    "Secondary loops not contained by first exterior loop - secondary loops must be holes");
        }
        S2Polygon polygon = loops.size() == 1 ? new S2Polygon(loops.get(0)) : new S2Polygon(loops);
        if (polygon.numLoops() > 1
                && (!polygon.isValid() || polygon.getLoops().stream().anyMatch(loop -> loop.depth() > 1))) {
            throw BAD_VALUE.error("The holes of a polygon may not cross, share an edge or nest");
        }
        return new Shape(List.of(), List.of(), List.of(polygon), null);
    }

    private static S2Loop loop(BsonValue ring) {
        List<S2Point> vertices = vertices(ring);
        if (!vertices.get(0).equals(Iterables.getLast(vertices))) {
            throw BAD_VALUE.error("Loop is not closed, first vertex does not equal last vertex: " + Values.quote(ring));
        }
        S2Loop loop = vertices.size() > 3 ? new S2Loop(vertices.subList(0, vertices.size() - 1)) : null;
        if (loop == null || !loop.isValid()) {
            throw BAD_VALUE.error("Loop is not valid: it needs 3 different vertices, and edges that do not cross: "
                    + Values.quote(ring));
        }
        return loop;
    }

    /** Without repeats of the previous vertex. */
    private static List<S2Point> vertices(@Nullable BsonValue coordinates) {
        List<S2Point> vertices = new ArrayList<>();
        for (BsonValue pair : nonEmpty(coordinates)) {
            S2Point vertex = Position.parse(nonEmpty(pair), true).onSphere();
            if (vertices.isEmpty() || !vertex.equals(Iterables.getLast(vertices))) {
                vertices.add(vertex);
            }
        }
        return vertices;
    }

    private static BsonArray nonEmpty(@Nullable BsonValue list) {
        if (list instanceof BsonArray array && !array.isEmpty()) {
            return array;
        }
        throw BAD_VALUE.error("GeoJSON coordinates must be a non-empty array, not " + Values.quote(list));
    }
}
