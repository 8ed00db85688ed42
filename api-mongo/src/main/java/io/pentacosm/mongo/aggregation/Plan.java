package io.pentacosm.mongo.aggregation;

import static io.pentacosm.mongo.error.ErrorCode.BAD_VALUE;

import com.google.common.math.LongMath;
import io.pentacosm.mongo.catalog.Namespace;
import io.pentacosm.mongo.execution.DocumentStream;
import io.pentacosm.mongo.execution.QueryContext;
import io.pentacosm.mongo.filter.Filter;
import io.pentacosm.mongo.read.DataAccess;
import io.pentacosm.mongo.read.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** A pipeline arranged for one run: a query that core's planner serves, then the remaining stages over its rows. */
public final class Plan {
    private final Namespace namespace;
    private final @Nullable Query query;
    private final List<Pipeline.Step> rest;

    private Plan(Namespace namespace, @Nullable Query query, List<Pipeline.Step> rest) {
        this.namespace = namespace;
        this.query = query;
        this.rest = rest;
    }

    static Plan of(List<Pipeline.Step> written, Namespace namespace, QueryContext context) {
        List<Pipeline.Step> steps = rearranged(written);
        if (stageAt(steps, 0) instanceof Stage.First) {
            return new Plan(namespace, null, steps);
        }
        int next = 0;
        List<Filter> filters = new ArrayList<>();
        for (; stageAt(steps, next) instanceof Stage.Match match; next++) {
            filters.add(match.filter());
        }
        Query query = Query.of(filters.size() == 1 ? filters.get(0) : new Filter.And(filters), context);
        if (stageAt(steps, next) instanceof Stage.Sort sort) {
            query = query.sortedBy(sort.order());
            next++;
        }
        List<Stage.Slice> slices = slicesAt(steps, next);
        Stage.Slice window = combined(slices);
        return new Plan(
                namespace,
                query.window(window.skip(), window.limit()),
                steps.subList(next + slices.size(), steps.size()));
    }

    /** The collection that is read, under any views. */
    public Namespace namespace() {
        return namespace;
    }

    /** Null if the first stage makes its own rows. */
    public @Nullable Query query() {
        return query;
    }

    /** The stages that the query does not cover, in the order in which they run. */
    public List<BsonDocument> remainingStages() {
        return rest.stream().map(Pipeline.Step::source).toList();
    }

    public Plan hinted(@Nullable BsonValue hint) {
        if (Query.checkedHint(hint) != null
                && !rest.isEmpty()
                && rest.get(0).kind().name().equals("$geoNear")) {
            throw BAD_VALUE.error("$geoNear takes no hint: its 'key' chooses the index");
        }
        return query == null ? this : new Plan(namespace, query.hinted(hint), rest);
    }

    public DocumentStream run(DataAccess data) {
        return apply(rest, query == null ? DocumentStream.of(List.of()) : data.find(namespace, query), data, namespace);
    }

    /** Moves filters and limits as early as they can go, so that later stages see fewer rows and indexes can serve them. */
    static List<Pipeline.Step> rearranged(List<Pipeline.Step> written) {
        List<Pipeline.Step> steps = new ArrayList<>();
        for (Pipeline.Step step : written) {
            int position = steps.size();
            while (position > 0
                    && mayPrecede(step.stage(), steps.get(position - 1).stage())) {
                position--;
            }
            steps.add(position, step);
        }
        return steps;
    }

    private static boolean mayPrecede(Stage later, Stage earlier) {
        if (later instanceof Stage.Match match) {
            return earlier instanceof Stage.Sort || readsOnly(match.filter(), earlier::preserves);
        }
        return later instanceof Stage.Slice && (earlier instanceof Stage.Reshape || earlier instanceof Lookup);
    }

    private static boolean readsOnly(Filter filter, Predicate<String> fields) {
        if (filter instanceof Filter.Field field) {
            return fields.test(field.path().part(0));
        }
        return !filter.children().isEmpty() && filter.children().stream().allMatch(child -> readsOnly(child, fields));
    }

    static DocumentStream apply(List<Pipeline.Step> steps, DocumentStream input, DataAccess data, Namespace namespace) {
        DocumentStream rows = input;
        int next = 0;
        while (next < steps.size()) {
            Stage stage = steps.get(next++).stage();
            if (stage instanceof Stage.Sort sort) {
                Stage.Slice window = combined(slicesAt(steps, next));
                stage = new Stage.Sort(
                        sort.order(), LongMath.saturatedAdd(window.skip(), window.limit()), sort.context());
            } else if (stage instanceof Lookup lookup
                    && stageAt(steps, next) instanceof Unwind unwind
                    && lookup.fills(unwind.path())) {
                stage = lookup.unwound(unwind);
                next++;
            }
            rows = stage.apply(rows, data, namespace);
        }
        return rows;
    }

    private static @Nullable Stage stageAt(List<Pipeline.Step> steps, int position) {
        return position < steps.size() ? steps.get(position).stage() : null;
    }

    private static List<Stage.Slice> slicesAt(List<Pipeline.Step> steps, int position) {
        List<Stage.Slice> slices = new ArrayList<>();
        while (stageAt(steps, position + slices.size()) instanceof Stage.Slice slice) {
            slices.add(slice);
        }
        return slices;
    }

    private static Stage.Slice combined(List<Stage.Slice> slices) {
        return slices.stream().reduce(new Stage.Slice(0, Query.NO_LIMIT), Stage.Slice::followedBy);
    }
}
