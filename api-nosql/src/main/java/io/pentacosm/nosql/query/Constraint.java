package io.pentacosm.nosql.query;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** What the view of every item that gives a result is known to satisfy. It says less than the query does, never more. */
sealed interface Constraint {
    static Constraint none() {
        return new All(List.of());
    }

    /**
     * Property names from the top of the view.
     *
     * @param throughArray whether the way leads into the elements of an array, so that it may reach several values
     */
    record Path(List<String> names, boolean throughArray) {}

    record All(List<Constraint> parts) implements Constraint {}

    record Any(List<Constraint> parts) implements Constraint {}

    /** A constraint on one value that a path reaches. */
    sealed interface Leaf extends Constraint {
        Path path();
    }

    /** The values are primitives. */
    record OneOf(Path path, List<BsonValue> values) implements Leaf {}

    /** The bound is a number or a string, and the value is of the same type. */
    record Bounded(Path path, BsonValue bound, boolean above, boolean inclusive) implements Leaf {}

    record StartsWith(Path path, String prefix) implements Leaf {}

    /** The values that the view can hold at a path, or null if they cannot be listed. */
    default @Nullable List<BsonValue> valuesAt(List<String> names) {
        if (this instanceof OneOf oneOf) {
            return oneOf.path().equals(new Path(names, false)) ? oneOf.values() : null;
        }
        if (this instanceof All all) {
            return all.parts().stream()
                    .map(part -> part.valuesAt(names))
                    .filter(Objects::nonNull)
                    .min(Comparator.comparingInt(List::size))
                    .orElse(null);
        }
        if (!(this instanceof Any any)) {
            return null;
        }
        List<BsonValue> union = new ArrayList<>();
        for (Constraint part : any.parts()) {
            List<BsonValue> values = part.valuesAt(names);
            if (values == null) {
                return null;
            }
            union.addAll(values);
        }
        return union;
    }

    default Stream<Leaf> leaves() {
        if (this instanceof Leaf leaf) {
            return Stream.of(leaf);
        }
        return (this instanceof All all ? all.parts() : ((Any) this).parts())
                .stream().flatMap(Constraint::leaves);
    }
}
