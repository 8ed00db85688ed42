package io.pentacosm.mongo.projection;

import io.pentacosm.mongo.expression.Expression;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.bson.BsonArray;

/** What a projection says about one field. */
sealed interface Node {
    /** Included or excluded, as the whole projection is. */
    record Listed() implements Node {}

    record Computed(Expression expression) implements Node {}

    /** Kept, but with an array cut down by {@code $slice}. */
    record Sliced(UnaryOperator<BsonArray> slice) implements Node {}

    record Branch(Map<String, Node> children) implements Node {
        Branch() {
            this(new LinkedHashMap<>());
        }

        boolean computes() {
            return children.values().stream()
                    .anyMatch(child ->
                            child instanceof Computed || (child instanceof Branch branch && branch.computes()));
        }
    }
}
