package io.pentacosm.mongo.aggregation;

import com.google.common.math.LongMath;
import io.pentacosm.mongo.catalog.Namespace;
import io.pentacosm.mongo.execution.DocumentStream;
import io.pentacosm.mongo.execution.QueryContext;
import io.pentacosm.mongo.execution.Row;
import io.pentacosm.mongo.filter.Filter;
import io.pentacosm.mongo.read.DataAccess;
import io.pentacosm.mongo.read.Query;
import io.pentacosm.mongo.sort.SortOrder;
import io.pentacosm.mongo.source.Source;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** One compiled stage. The kinds that {@link Plan} may move, join or hand to core's planner are records here. */
@FunctionalInterface
public interface Stage {
    /** The output, computed as it is pulled. Other collections are found beside {@code namespace}. */
    DocumentStream apply(DocumentStream input, DataAccess data, Namespace namespace);

    /** Whether a filter on this top-level field gives the same rows before the stage as after it. */
    default boolean preserves(String field) {
        return false;
    }

    /** A stage that needs nothing but its input. */
    static Stage of(UnaryOperator<DocumentStream> function) {
        return (input, data, namespace) -> function.apply(input);
    }

    default Stage then(Stage next) {
        return (input, data, namespace) -> next.apply(apply(input, data, namespace), data, namespace);
    }

    /** A first stage that makes its own rows. */
    record First(Source source) implements Stage {
        @Override
        public DocumentStream apply(DocumentStream input, DataAccess data, Namespace namespace) {
            return input.pipe(source.rows(data, namespace));
        }
    }

    record Match(Filter filter) implements Stage {
        @Override
        public DocumentStream apply(DocumentStream input, DataAccess data, Namespace namespace) {
            return input.filter(row -> filter.matches(row.document()));
        }
    }

    /** Keeps only the first {@code limit} rows, which bounds its memory. */
    record Sort(SortOrder order, long limit, QueryContext context) implements Stage {
        @Override
        public DocumentStream apply(DocumentStream input, DataAccess data, Namespace namespace) {
            return order.sort(input, limit, context);
        }
    }

    /** A {@code $skip} or a {@code $limit}. */
    record Slice(long skip, long limit) implements Stage {
        Slice followedBy(Slice next) {
            return new Slice(
                    LongMath.saturatedAdd(skip, next.skip),
                    limit == Query.NO_LIMIT ? next.limit : Math.min(Math.max(0, limit - next.skip), next.limit));
        }

        @Override
        public DocumentStream apply(DocumentStream input, DataAccess data, Namespace namespace) {
            return input.skip(skip).limit(limit);
        }
    }

    /** Makes one row of each row. */
    record Reshape(UnaryOperator<Row> change, Predicate<String> untouched) implements Stage {
        @Override
        public DocumentStream apply(DocumentStream input, DataAccess data, Namespace namespace) {
            return input.map(change);
        }

        @Override
        public boolean preserves(String field) {
            return untouched.test(field);
        }
    }
}
