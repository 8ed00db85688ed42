package io.pentacosm.mongo.expression;

import io.pentacosm.core.value.Documents;
import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.execution.QueryContext;
import io.pentacosm.mongo.execution.Row;
import io.pentacosm.mongo.value.DottedPath;
import java.util.Map;
import java.util.function.Supplier;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** Compiles aggregation expressions. */
public final class Expressions {
    private static final Row NO_ROW = new Row(new BsonDocument());

    private Expressions() {}

    /** An expression whose field paths start at a document inside the row, as in {@code $redact}. */
    @FunctionalInterface
    public interface Relative {
        @Nullable
        BsonValue evaluate(Row row, BsonDocument current);
    }

    /** An expression that has the same value for every row. */
    public record Constant(@Nullable BsonValue value) implements Expression {
        @Override
        public @Nullable BsonValue evaluate(Row row) {
            return value;
        }
    }

    /** Parts that depend on no row are computed now, so their errors come even if there are no rows. */
    public static Expression compile(BsonValue source, QueryContext context) {
        ExpressionCompiler compiler = new ExpressionCompiler(context);
        return finish(compiler.compile(source), compiler);
    }

    public static Relative compileRelative(BsonValue source, QueryContext context) {
        ExpressionCompiler compiler = new ExpressionCompiler(context);
        Node node = compiler.compile(source);
        int slots = compiler.slotCount();
        return (row, current) -> node.evaluate(new Frame(row, current, slots));
    }

    /** The value of an expression that may not read a row, with the error for one that does. */
    public static @Nullable BsonValue evaluateAlone(
            BsonValue source, QueryContext context, Supplier<MongoError> readsRow) {
        ExpressionCompiler compiler = new ExpressionCompiler(context);
        Expression expression = finish(compiler.compile(source), compiler);
        if (compiler.readsRow()) {
            throw readsRow.get();
        }
        return expression.evaluate(NO_ROW);
    }

    /** Evaluates the {@code let} option of a command. Each variable may use those before it. */
    public static QueryContext bind(BsonDocument let, QueryContext context) {
        QueryContext bound = context;
        for (Map.Entry<String, BsonValue> variable : let.entrySet()) {
            String name = variable.getKey();
            if (Variables.SET_BY_SERVER.contains(name)) {
                throw MongoError.at(4738901, "Attempt to set internal constant: " + name);
            }
            Variables.checkNew(name);
            BsonValue value = evaluateAlone(
                    variable.getValue(),
                    bound,
                    () -> MongoError.at(
                            4890500,
                            "Command let Expression tried to access a field, but this is not allowed because command let expressions run before the query examines any documents."));
            bound = bound.withVariables(Map.of(name, Variables.bound(value)));
        }
        return bound;
    }

    /** The value of a field path. An array on the way gives an array of what its documents hold. */
    public static @Nullable BsonValue follow(@Nullable BsonValue start, DottedPath path) {
        return follow(start, path, 0);
    }

    private static @Nullable BsonValue follow(@Nullable BsonValue value, DottedPath path, int depth) {
        if (depth == path.length()) {
            return value;
        }
        if (value instanceof BsonArray array) {
            BsonArray found = new BsonArray();
            for (BsonValue element : array) {
                BsonValue inner = element.isDocument() ? follow(element, path, depth) : null;
                if (inner != null) {
                    found.add(inner);
                }
            }
            return found;
        }
        return value instanceof BsonDocument document
                ? follow(Documents.get(document, path.part(depth)), path, depth + 1)
                : null;
    }

    private static Expression finish(Node node, ExpressionCompiler compiler) {
        if (node instanceof Node.Constant constant) {
            return new Constant(constant.value());
        }
        int slots = compiler.slotCount();
        return row -> node.evaluate(new Frame(row, row.document(), slots));
    }
}
