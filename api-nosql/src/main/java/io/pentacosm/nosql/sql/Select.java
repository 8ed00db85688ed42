package io.pentacosm.nosql.sql;

import io.pentacosm.nosql.sql.value.SortKey;
import io.pentacosm.nosql.sql.value.Values;
import java.util.function.Predicate;
import org.bson.BsonNull;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** A compiled query, but for the clauses that only the outermost may have: {@code ORDER BY}, {@code TOP} and {@code OFFSET}. */
record Select(Rows rows, @Nullable Grouping grouping, Evaluator projection, boolean distinct) {

    /** Gives each result to the sink until it returns false, and says whether it never did. */
    boolean forEachResult(Frame frame, Predicate<BsonValue> sink) {
        if (!distinct) {
            return forEachProjection(frame, sink);
        }
        Window<BsonValue> seen = Window.whole();
        return forEachProjection(frame, value -> {
            SortKey key = SortKey.of(value);
            if (seen.get(key) != null) {
                return true;
            }
            seen.put(key, BsonNull.VALUE, 0);
            return sink.test(value);
        });
    }

    /** As {@link #forEachResult}, before {@code DISTINCT}. */
    boolean forEachProjection(Frame frame, Predicate<BsonValue> sink) {
        if (grouping == null) {
            return rows.forEach(frame, () -> project(frame, sink));
        }
        Window<Grouping.Group> groups = Window.whole();
        grouping.collect(frame, rows, groups);
        for (Grouping.Group group : groups.entries().values()) {
            grouping.load(frame, group);
            if (!project(frame, sink)) {
                return false;
            }
        }
        return true;
    }

    private boolean project(Frame frame, Predicate<BsonValue> sink) {
        BsonValue value = projection.evaluate(frame);
        return !Values.isDefined(value) || sink.test(value);
    }
}
