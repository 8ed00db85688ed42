package io.pentacosm.mongo.aggregation;

import static io.pentacosm.mongo.error.ErrorCode.FAILED_TO_PARSE;
import static java.util.Objects.requireNonNull;

import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.execution.DocumentStream;
import io.pentacosm.mongo.execution.Row;
import io.pentacosm.mongo.expression.Expression;
import io.pentacosm.mongo.expression.Expressions;
import io.pentacosm.mongo.expression.Specification;
import io.pentacosm.mongo.filter.Filter;
import io.pentacosm.mongo.read.Query;
import io.pentacosm.mongo.sort.SortOrder;
import io.pentacosm.mongo.sort.Sorter;
import io.pentacosm.mongo.value.BsonOrder;
import io.pentacosm.mongo.value.Numerics;
import io.pentacosm.mongo.value.Values;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonDouble;
import org.bson.BsonNumber;
import org.bson.BsonValue;

/** The stages that pick and order rows without changing them, and the simplest sources. */
final class SelectingStages {
    private static final String RANDOM_VALUE = "randVal";

    private SelectingStages() {}

    static Stage match(BsonValue operand, Scope scope) {
        return new Stage.Match(
                Filter.parse(Specification.of("$match", operand, 15959).fields(), scope.context()));
    }

    static Stage sort(BsonValue operand, Scope scope) {
        BsonDocument keys = Specification.of("$sort", operand, 15973).fields();
        if (keys.isEmpty()) {
            throw MongoError.at(15976, "$sort stage must have at least one sort key");
        }
        return new Stage.Sort(SortOrder.parse(keys, scope.context()), Query.NO_LIMIT, scope.context());
    }

    static Stage skip(BsonValue operand, Scope scope) {
        return new Stage.Slice(count("$skip", operand, 5107200), Query.NO_LIMIT);
    }

    static Stage limit(BsonValue operand, Scope scope) {
        long limit = count("$limit", operand, 5107201);
        if (limit == 0) {
            throw MongoError.at(15958, "the limit must be positive");
        }
        return new Stage.Slice(0, limit);
    }

    private static long count(String stage, BsonValue operand, int code) {
        Long count = Numerics.exactLong(operand);
        if (count == null || count < 0) {
            throw MongoError.at(
                    code,
                    "invalid argument to " + stage + " stage: Expected a non-negative integer, found "
                            + Values.quote(operand));
        }
        return count;
    }

    /** The rows with the least random keys, so that each is as likely as any other and none comes twice. */
    static Stage sample(BsonValue operand, Scope scope) {
        Specification source = Specification.of("$sample", operand, 28745).allowOnly(28748, "size");
        long size = Numerics.clampedLong(source.required("size", BsonNumber.class, 28749, 28746));
        if (size < 0) {
            throw MongoError.at(28747, "size argument to $sample must not be negative");
        }
        return Stage.of(rows -> Sorter.sort(
                rows.map(row -> row.withMetadata(
                        RANDOM_VALUE, new BsonDouble(ThreadLocalRandom.current().nextDouble()))),
                row -> List.of(requireNonNull(row.metadata().get(RANDOM_VALUE))),
                Comparator.comparing(key -> key.get(0), BsonOrder.SIMPLE.reversed()),
                size,
                scope.context()));
    }

    static Stage documents(BsonValue operand, Scope scope) {
        Expression expression = Expressions.compile(operand, scope.context());
        return new Stage.First((data, namespace) -> {
            if (!(expression.evaluate(new Row(new BsonDocument())) instanceof BsonArray array)) {
                throw MongoError.at(5858203, "$documents requires an array of objects");
            }
            return DocumentStream.of(array.stream().map(ReshapingStages::asRoot).toList());
        });
    }

    /** Plans are never cached, so there is nothing to list. */
    static Stage planCache(BsonValue operand, Scope scope) {
        Specification.of("$planCacheStats", operand, FAILED_TO_PARSE.number()).allowOnly(FAILED_TO_PARSE.number());
        return new Stage.First((data, namespace) -> {
            if (data.namespaces().find(namespace) == null) {
                throw MongoError.at(50933, "collection '" + namespace + "' does not exist");
            }
            return DocumentStream.of(List.of());
        });
    }
}
