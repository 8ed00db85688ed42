package io.pentacosm.mongo.read;

import static io.pentacosm.mongo.error.ErrorCode.NO_QUERY_EXECUTION_PLANS;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Range;
import io.pentacosm.mongo.catalog.StoredCollection;
import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.execution.DocumentStream;
import io.pentacosm.mongo.execution.Row;
import io.pentacosm.mongo.filter.Criterion;
import io.pentacosm.mongo.filter.Filter;
import io.pentacosm.mongo.geo.Area;
import io.pentacosm.mongo.geo.NearSearch;
import io.pentacosm.mongo.geo.Shape;
import io.pentacosm.mongo.index.IndexSpec;
import io.pentacosm.mongo.index.IndexSpec.Kind;
import io.pentacosm.mongo.index.IndexTerms;
import io.pentacosm.mongo.sort.Sorter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.bson.BsonDouble;
import org.bson.BsonNull;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** Answers {@code $near} nearest first, by scanning and sorting one widening ring at a time. */
final class NearScan {
    private final DataAccess data;
    private final StoredCollection collection;
    private final Query query;
    private final Filter.Field clause;
    private final NearSearch search;
    private final List<Scan> scans = new ArrayList<>();

    private NearScan(DataAccess data, StoredCollection collection, Query query, Filter.Field clause) {
        this.data = data;
        this.collection = collection;
        this.query = query;
        this.clause = clause;
        this.search = ((Criterion.Near) clause.criterion()).search();
    }

    /** Null for a query without {@code $near}. */
    static @Nullable NearScan of(DataAccess data, StoredCollection collection, Query query) {
        Filter.Field clause = query.filter().near();
        NearScan scan = clause == null ? null : new NearScan(data, collection, query, clause);
        if (scan != null && !scan.hasIndex(Kind.PLANE) && !scan.hasIndex(Kind.SPHERE)) {
            throw NO_QUERY_EXECUTION_PLANS.error("error processing query: unable to find index for $geoNear query");
        }
        if (scan != null && scan.search.measure() == NearSearch.Measure.PLANE) {
            scan.checkOriginOnPlane();
        }
        return scan;
    }

    private void checkOriginOnPlane() {
        Range<Double> bounds = requireNonNull(
                IndexTerms.planeBounds(indexes(Kind.PLANE).findFirst().orElseThrow()));
        if (!bounds.contains(search.origin().x())
                || !bounds.contains(search.origin().y())) {
            throw MongoError.at(
                    16433,
                    "point not in interval of [ " + bounds.lowerEndpoint() + ", " + bounds.upperEndpoint() + " ]");
        }
    }

    private boolean hasIndex(Kind kind) {
        boolean measures =
                search.measure() != (kind == Kind.PLANE ? NearSearch.Measure.METRES : NearSearch.Measure.PLANE);
        return measures && indexes(kind).findAny().isPresent();
    }

    private Stream<IndexSpec> indexes(Kind kind) {
        return collection.indexes().stream()
                .filter(index -> index.kind() == kind
                        && !index.is("hidden")
                        && index.placePaths().contains(clause.path()));
    }

    Query outermostRing() {
        return within(search.maxDistance());
    }

    /** The query's other clauses, and an area that only narrows the search: the distances are checked afterwards. */
    private Query within(double distance) {
        Area bounds = search.surroundings(distance);
        List<Filter> clauses = new ArrayList<>(query.filter().conjuncts());
        clauses.set(
                clauses.indexOf(clause),
                new Filter.Field(
                        clause.path(),
                        new Criterion.InArea(new Area(shape -> true, bounds.sphereBound(), bounds.xBound()))));
        return Query.of(new Filter.And(clauses), query.context());
    }

    DocumentStream rows() {
        boolean narrows = search.measure() == NearSearch.Measure.PLANE || hasIndex(Kind.SPHERE);
        List<Double> rings = narrows ? search.rings() : List.of(search.maxDistance());
        return new DocumentStream() {
            private DocumentStream ring = DocumentStream.of(List.of());

            @Override
            public @Nullable Row next() {
                Row row = ring.next();
                while (row == null && scans.size() < rings.size()) {
                    ring.close();
                    ring = ring(scans.isEmpty() ? -1 : rings.get(scans.size() - 1), rings.get(scans.size()));
                    row = ring.next();
                }
                return row;
            }

            @Override
            public void close() {
                ring.close();
            }
        };
    }

    long total(ToLongFunction<Scan> count) {
        return scans.stream().mapToLong(count).sum();
    }

    private DocumentStream ring(double inner, double outer) {
        Scan scan = new Scan(data, collection, within(outer));
        scans.add(scan);
        DocumentStream inRing = scan.rows()
                .map(this::measured)
                .filter(row ->
                        distanceOf(row) > inner && distanceOf(row) <= outer && search.isInRange(distanceOf(row)));
        return Sorter.sort(
                inRing,
                row -> List.of(new BsonDouble(distanceOf(row))),
                Comparator.comparingDouble(key -> key.get(0).asDouble().getValue()),
                Query.NO_LIMIT,
                query.context());
    }

    /** A document is as near as the nearest of its places. */
    private Row measured(Row row) {
        BsonValue nearest = Shape.placesAt(clause.path(), row.document()).stream()
                .min(Comparator.comparingDouble(search::distanceTo))
                .orElse(BsonNull.VALUE);
        return row.withMetadata(Row.GEO_NEAR_DISTANCE, new BsonDouble(search.distanceTo(nearest)))
                .withMetadata(Row.GEO_NEAR_POINT, nearest);
    }

    private static double distanceOf(Row row) {
        return requireNonNull(row.metadata().get(Row.GEO_NEAR_DISTANCE))
                .asDouble()
                .getValue();
    }
}
