package io.pentacosm.mongo.aggregation;

import static io.pentacosm.mongo.value.Values.doc;
import static java.util.Objects.requireNonNullElse;

import io.pentacosm.mongo.catalog.Namespace;
import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.execution.DocumentStream;
import io.pentacosm.mongo.execution.Lookahead;
import io.pentacosm.mongo.execution.QueryContext;
import io.pentacosm.mongo.execution.Row;
import io.pentacosm.mongo.expression.Expression;
import io.pentacosm.mongo.expression.Specification;
import io.pentacosm.mongo.read.DataAccess;
import io.pentacosm.mongo.value.Numerics;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.bson.BsonDocument;
import org.bson.BsonNull;
import org.bson.BsonNumber;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** {@code $bucketAuto}: sorts the rows, then cuts them into runs of about equal length, never between equal values. */
final class BucketAuto implements Stage {
    private final QueryContext context;
    private final Expression groupBy;
    private final int buckets;
    private final GroupFields fields;
    private final @Nullable Granularity granularity;

    BucketAuto(BsonValue operand, Scope scope) {
        context = scope.context();
        Specification source = Specification.of("$bucketAuto", operand, 40240)
                .allowOnly(40245, "groupBy", "buckets", "output", "granularity");
        groupBy = GroupingStages.groupBy(source.required("groupBy", 40246), 40239, context);
        Integer count = Numerics.exactInt(source.required("buckets", BsonNumber.class, 40246, 40241));
        if (count == null || count <= 0) {
            throw MongoError.at(
                    count == null ? 40242 : 40243, "The $bucketAuto 'buckets' field must be a positive 32-bit integer");
        }
        buckets = count;
        BsonDocument output = source.optional("output", BsonDocument.class, 40244);
        fields = GroupFields.parse(output == null || output.isEmpty() ? GroupingStages.COUNT_FIELD : output, context);
        BsonString series = source.optional("granularity", BsonString.class, 40261);
        granularity = series == null ? null : Granularity.named(series.getValue());
    }

    @Override
    public DocumentStream apply(DocumentStream input, DataAccess data, Namespace namespace) {
        return new Cutting(input);
    }

    private final class Cutting implements DocumentStream {
        private final Lookahead sorted;
        private long rowCount;
        private int made;
        private @Nullable BsonValue previousMax;
        private BsonValue greatest = BsonNull.VALUE;

        Cutting(DocumentStream input) {
            sorted = GroupFields.sorted(input.map(this::packed), context);
        }

        private Row packed(Row row) {
            rowCount++;
            BsonValue key = requireNonNullElse(groupBy.evaluate(row), BsonNull.VALUE);
            return fields.packed(granularity == null ? key : Granularity.checked(key), row);
        }

        @Override
        public @Nullable Row next() {
            Row first = sorted.peek();
            if (first == null) {
                return null;
            }
            BsonValue least = GroupFields.keyOf(first);
            GroupFields.State bucket = fields.start(new BsonDocument());
            long size = ++made == buckets ? rowCount : Math.max(1, Math.round((double) rowCount / buckets));
            AtomicLong taken = new AtomicLong();
            take(bucket, key -> taken.incrementAndGet() <= size);
            BsonValue min = granularity == null ? least : requireNonNullElse(previousMax, granularity.below(least));
            previousMax = granularity == null ? closeAtNextValue(bucket) : closeAtRoundNumber(bucket, granularity);
            return bucket.result(doc("min", min, "max", previousMax));
        }

        private BsonValue closeAtNextValue(GroupFields.State bucket) {
            take(bucket, key -> context.order().equal(key, greatest));
            Row following = sorted.peek();
            return following == null ? greatest : GroupFields.keyOf(following);
        }

        private BsonValue closeAtRoundNumber(GroupFields.State bucket, Granularity series) {
            BsonNumber boundary = series.above(greatest);
            take(bucket, key -> context.order().compare(key, boundary) < 0 || Numerics.isZero((BsonNumber) key));
            Row following = sorted.peek();
            return Numerics.isZero(boundary) && following != null
                    ? series.below(GroupFields.keyOf(following))
                    : boundary;
        }

        private void take(GroupFields.State bucket, Predicate<BsonValue> belongs) {
            sorted.takeWhile(row -> belongs.test(GroupFields.keyOf(row)), row -> {
                greatest = GroupFields.keyOf(row);
                bucket.addPacked(row);
            });
        }

        @Override
        public void close() {
            sorted.close();
        }
    }
}
