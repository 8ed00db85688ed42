package io.pentacosm.nosql.sql.function;

import static io.pentacosm.nosql.sql.function.Signature.Type.ARRAY;
import static io.pentacosm.nosql.sql.function.Signature.Type.BOOLEAN;
import static io.pentacosm.nosql.sql.function.Signature.Type.OBJECT;
import static io.pentacosm.nosql.sql.function.Signature.takes;
import static io.pentacosm.nosql.sql.value.Values.UNDEFINED;

import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.sql.value.Values;
import java.util.Arrays;
import java.util.stream.Stream;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonValue;

/** The measures of {@code VectorDistance}. Every search is exact, so the options that tune an index change nothing. */
public enum VectorDistance {
    COSINE,
    DOTPRODUCT,
    EUCLIDEAN;

    /** The function's name in a syntax tree. */
    public static final String FUNCTION = "VECTORDISTANCE";

    private static final String OPTION = "distanceFunction";

    static void addTo(Functions table) {
        table.add(
                FUNCTION,
                takes(ARRAY, ARRAY).optionally(BOOLEAN, OBJECT),
                call -> (call.has(3) ? COSINE.unlessOverriddenBy(call.value(3)) : COSINE)
                        .between(call.array(0), call.array(1)));
    }

    /** The measure that a call's options, or an entry of a vector embedding policy, names; else this one. */
    public VectorDistance unlessOverriddenBy(BsonValue options) {
        BsonValue named = Values.property(options, OPTION);
        if (!Values.isDefined(named)) {
            return this;
        }
        return Stream.of(values())
                .filter(measure ->
                        named instanceof BsonString name && measure.name().equalsIgnoreCase(name.getValue()))
                .findFirst()
                .orElseThrow(() ->
                        NoSqlException.badRequest("The distanceFunction must be Cosine, DotProduct or Euclidean."));
    }

    /** The options that ask for this measure. */
    public BsonValue asOptions() {
        return new BsonDocument(OPTION, Values.of(name()));
    }

    /** Whether a higher score means more alike. */
    public boolean isSimilarity() {
        return this != EUCLIDEAN;
    }

    private BsonValue between(BsonArray left, BsonArray right) {
        if (left.size() != right.size() || !isVector(left) || !isVector(right)) {
            return UNDEFINED;
        }
        double[] first = left.stream().mapToDouble(Values::number).toArray();
        double[] second = right.stream().mapToDouble(Values::number).toArray();
        double score = switch (this) {
            case COSINE -> dot(first, second) / Math.sqrt(dot(first, first) * dot(second, second));
            case DOTPRODUCT -> dot(first, second);
            case EUCLIDEAN -> {
                Arrays.setAll(first, index -> first[index] - second[index]);
                yield Math.sqrt(dot(first, first));
            }
        };
        return Double.isFinite(score) ? Values.of(score) : UNDEFINED;
    }

    private static boolean isVector(BsonArray array) {
        return !array.isEmpty() && array.stream().allMatch(BsonValue::isNumber);
    }

    private static double dot(double[] left, double[] right) {
        double sum = 0;
        for (int index = 0; index < left.length; index++) {
            sum += left[index] * right[index];
        }
        return sum;
    }
}
