package io.pentacosm.table.odata;

import io.pentacosm.table.edm.EdmOrder;
import java.util.List;
import java.util.function.Function;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/**
 * A {@code $filter} as a tree. The logic has two values: a comparison with a missing property, or between types that
 * have no common order, is false whatever its operator, and {@code not} makes that true.
 */
public sealed interface Filter {
    static Filter everything() {
        return new And(List.of());
    }

    /** Tests whatever has these properties, each of an Edm type or else null. */
    boolean matches(Function<String, @Nullable BsonValue> properties);

    default Filter and(Filter other) {
        return other.equals(everything()) ? this : new And(List.of(this, other));
    }

    /** True when all of its parts are. */
    record And(List<Filter> parts) implements Filter {
        @Override
        public boolean matches(Function<String, @Nullable BsonValue> properties) {
            return parts.stream().allMatch(part -> part.matches(properties));
        }
    }

    /** True when any of its parts is. */
    record Or(List<Filter> parts) implements Filter {
        @Override
        public boolean matches(Function<String, @Nullable BsonValue> properties) {
            return parts.stream().anyMatch(part -> part.matches(properties));
        }
    }

    /** The opposite of its part. */
    record Not(Filter part) implements Filter {
        @Override
        public boolean matches(Function<String, @Nullable BsonValue> properties) {
            return !part.matches(properties);
        }
    }

    /** A property against a constant. The parser puts the property first, however it was written. */
    record Comparison(String property, Operator operator, BsonValue constant) implements Filter {
        @Override
        public boolean matches(Function<String, @Nullable BsonValue> properties) {
            BsonValue value = properties.apply(property);
            return value != null && operator.accepts(EdmOrder.between(value, constant));
        }
    }
}
