package io.pentacosm.mongo.expression.accumulator;

import static io.pentacosm.mongo.error.ErrorCode.BAD_VALUE;

import com.google.common.primitives.Doubles;
import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.execution.QueryContext;
import io.pentacosm.mongo.expression.Expressions;
import io.pentacosm.mongo.expression.Footprint;
import io.pentacosm.mongo.expression.Specification;
import io.pentacosm.mongo.value.Arguments;
import io.pentacosm.mongo.value.Numerics;
import io.pentacosm.mongo.value.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonDouble;
import org.bson.BsonNull;
import org.bson.BsonNumber;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** {@code $percentile} and {@code $median}. Each is exactly the least value with that share of all at or below it. */
public final class Percentiles implements Accumulator {
    private final Request request;
    private final Footprint footprint = new Footprint("$percentile");
    private double[] values = new double[0];
    private int count;

    /** The checked operand. A median gives one number, and percentiles an array. */
    public record Request(BsonValue input, List<Double> shares, boolean median) {
        public static Request parse(String name, BsonValue operand, QueryContext context) {
            boolean median = name.equals("$median");
            BsonDocument fields =
                    Specification.of(name, operand, median ? 7436201 : 7436200).fields();
            Arguments arguments = new Arguments(name, fields).allowOnly("input", "method", median ? "input" : "p");
            BsonValue input = arguments.required("input", fields.get("input"));
            BsonValue shares = median ? null : arguments.required("p", fields.get("p"));
            if (!arguments.requiredString("method").equals("approximate")) {
                throw BAD_VALUE.error("Currently only 'approximate' can be used as percentile 'method'.");
            }
            return new Request(input, shares == null ? List.of(0.5) : shares(shares, context), median);
        }

        private static List<Double> shares(BsonValue source, QueryContext context) {
            String rule = "The $percentile 'p' field must be an array of constant numbers from [0.0, 1.0], but found: "
                    + Values.quote(source);
            if (!(Expressions.compile(source, context) instanceof Expressions.Constant constant)) {
                throw MongoError.at(7750300, rule);
            }
            if (!(constant.value() instanceof BsonArray array) || array.isEmpty()) {
                throw MongoError.at(7750301, rule);
            }
            List<Double> shares = new ArrayList<>();
            for (BsonValue element : array) {
                if (!(element instanceof BsonNumber number)) {
                    throw MongoError.at(7750302, rule);
                }
                double share = Numerics.toDouble(number);
                if (!(share >= 0 && share <= 1)) {
                    throw MongoError.at(7750303, rule);
                }
                shares.add(share);
            }
            return shares;
        }
    }

    public Percentiles(Request request) {
        this.request = request;
    }

    @Override
    public void add(@Nullable BsonValue value) {
        if (value instanceof BsonNumber number && !Numerics.isNaN(number)) {
            footprint.addBytes(Double.BYTES);
            values = Doubles.ensureCapacity(values, count + 1, count / 2);
            values[count++] = Numerics.toDouble(number);
        }
    }

    @Override
    public BsonValue result() {
        Arrays.sort(values, 0, count);
        List<BsonValue> results = request.shares().stream().map(this::at).toList();
        return request.median() ? results.get(0) : new BsonArray(results);
    }

    private BsonValue at(double share) {
        return count == 0 ? BsonNull.VALUE : new BsonDouble(values[Math.max(0, (int) Math.ceil(share * count) - 1)]);
    }

    @Override
    public long bytes() {
        return footprint.bytes();
    }
}
