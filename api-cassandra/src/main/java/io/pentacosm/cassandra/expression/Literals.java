package io.pentacosm.cassandra.expression;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import io.pentacosm.cassandra.error.CqlException;
import io.pentacosm.cassandra.syntax.Term.Constant;
import io.pentacosm.cassandra.type.CqlType;
import io.pentacosm.cassandra.type.NativeType;
import io.pentacosm.cassandra.type.Texts;
import io.pentacosm.cassandra.type.TupleType;
import io.pentacosm.cassandra.type.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** The types that a constant can have. */
final class Literals {
    private Literals() {}

    static boolean fits(Constant constant, CqlType receiver) {
        if (!(receiver instanceof NativeType type)) {
            boolean spelled = constant.kind() == Constant.Kind.STRING
                    && receiver instanceof TupleType tuple
                    && tuple.parameters().stream().allMatch(NativeType.class::isInstance);
            return spelled || constant.kind() == Constant.Kind.NULL;
        }
        boolean temporal = type == NativeType.DATE || type == NativeType.TIME || type == NativeType.TIMESTAMP;
        return switch (constant.kind()) {
            case STRING -> type.isText() || temporal || type == NativeType.INET;
            case INTEGER -> type.isNumber() || temporal;
            case FLOAT -> type == NativeType.FLOAT || type == NativeType.DOUBLE || type == NativeType.DECIMAL;
            case UUID -> type == NativeType.UUID || type == NativeType.TIMEUUID;
            case HEX -> type == NativeType.BLOB;
            case DURATION -> type == NativeType.DURATION;
            case BOOLEAN -> type == NativeType.BOOLEAN;
            case NULL -> true;
        };
    }

    static Value valueOf(Constant constant, CqlType type) {
        if (type instanceof TupleType tuple && constant.kind() == Constant.Kind.STRING) {
            return tupleOf(constant.text(), tuple);
        }
        if (type == NativeType.DOUBLE
                && !constant.text().endsWith("Infinity")
                && constant.kind() == Constant.Kind.FLOAT
                && Double.isInfinite(Double.parseDouble(constant.text()))) {
            throw CqlException.syntax("The number " + constant + " is too large for a double");
        }
        return constant.kind() == Constant.Kind.NULL ? Value.NULL : Texts.parse((NativeType) type, constant.text());
    }

    /** Cassandra's oldest spelling of a tuple: colons between the fields, and {@code @} for null. */
    private static Value tupleOf(String text, TupleType type) {
        List<Value> fields = new ArrayList<>();
        for (String field : Splitter.onPattern("(?<!\\\\):").split(text)) {
            NativeType fieldType = (NativeType) type.partType(fields.size());
            fields.add(
                    field.equals("@")
                            ? Value.NULL
                            : Texts.parse(fieldType, field.replace("\\:", ":").replace("\\@", "@")));
        }
        return type.assemble(fields);
    }

    /** The type that settles a choice between overloads. */
    static Optional<CqlType> preferredType(Constant constant) {
        String text = constant.text();
        return Optional.ofNullable(
                switch (constant.kind()) {
                    case STRING -> CharMatcher.ascii().matchesAllOf(text) ? NativeType.ASCII : NativeType.TEXT;
                    case INTEGER ->
                        Ints.tryParse(text) != null
                                ? NativeType.INT
                                : Longs.tryParse(text) != null ? NativeType.BIGINT : NativeType.VARINT;
                    case FLOAT -> isDouble(text) ? NativeType.DOUBLE : NativeType.DECIMAL;
                    case UUID -> NativeType.UUID;
                    case HEX -> NativeType.BLOB;
                    case DURATION -> NativeType.DURATION;
                    case BOOLEAN -> NativeType.BOOLEAN;
                    case NULL -> null;
                });
    }

    private static boolean isDouble(String text) {
        if (text.equals("NaN") || text.endsWith("Infinity")) {
            return true;
        }
        BigDecimal exact = Texts.parse(NativeType.DECIMAL, text).asDecimal();
        double nearest = Double.parseDouble(text);
        return Double.isFinite(nearest) && BigDecimal.valueOf(nearest).compareTo(exact) == 0;
    }
}
