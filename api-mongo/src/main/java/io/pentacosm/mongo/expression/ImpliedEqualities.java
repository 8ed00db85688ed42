package io.pentacosm.mongo.expression;

import io.pentacosm.mongo.execution.QueryContext;
import io.pentacosm.mongo.value.DottedPath;
import io.pentacosm.mongo.value.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonUndefined;
import org.bson.BsonValue;

/** Finds the equalities that hold wherever an {@code $expr} does, which indexes can serve. Joins rely on this. */
public final class ImpliedEqualities {
    private final Map<DottedPath, List<BsonValue>> found = new LinkedHashMap<>();
    private final QueryContext context;

    private ImpliedEqualities(QueryContext context) {
        this.context = context;
    }

    /** For each field, the values of which it must equal one. The expression must be valid. */
    public static Map<DottedPath, List<BsonValue>> of(BsonValue expression, QueryContext context) {
        ImpliedEqualities equalities = new ImpliedEqualities(context);
        equalities.search(expression);
        return equalities.found;
    }

    private void search(BsonValue expression) {
        if (!(expression instanceof BsonDocument call
                && call.get(Values.firstName(call)) instanceof BsonArray operands)) {
            return;
        }
        switch (call.getFirstKey()) {
            case "$and" -> operands.forEach(this::search);
            case "$eq" -> {
                add(operands.get(0), operands.get(1), List::of);
                add(operands.get(1), operands.get(0), List::of);
            }
            case "$in" ->
                add(operands.get(0), operands.get(1), value -> value instanceof BsonArray array ? array : List.of());
            default -> {}
        }
    }

    private void add(BsonValue field, BsonValue other, Function<BsonValue, List<BsonValue>> valuesOf) {
        if (field instanceof BsonString path
                && path.getValue().startsWith("$")
                && !path.getValue().startsWith("$$")
                && !context.variables().containsKey(Variables.CURRENT)
                && Expressions.compile(other, context) instanceof Expressions.Constant constant
                && constant.value() != null) {
            List<BsonValue> values = valuesOf.apply(constant.value());
            if (!values.isEmpty() && values.stream().allMatch(ImpliedEqualities::meansTheSameInFilters)) {
                found.put(DottedPath.of(path.getValue().substring(1)), values);
            }
        }
    }

    private static boolean meansTheSameInFilters(BsonValue value) {
        return !value.isArray()
                && !value.isDocument()
                && !value.isRegularExpression()
                && !(value instanceof BsonUndefined);
    }
}
