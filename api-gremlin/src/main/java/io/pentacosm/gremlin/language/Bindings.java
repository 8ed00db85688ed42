package io.pentacosm.gremlin.language;

import io.pentacosm.gremlin.error.GremlinException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.Token;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer;
import org.apache.tinkerpop.gremlin.process.traversal.Order;
import org.apache.tinkerpop.gremlin.process.traversal.Scope;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.jspecify.annotations.Nullable;

/**
 * Puts a request's bindings into its script. A bound name always means the binding, even if it is also a keyword, such
 * as {@code id} or {@code label}.
 */
final class Bindings {
    /** Marks a bound name in the syntax tree, so that nothing takes it for the keyword of the same spelling. */
    static final String MARK = "$";

    private static final Set<String> CONSTANTS = Set.of("g", "null", "true", "false");

    private Bindings() {}

    /** Makes each bound name a variable. The syntax tree then serves any values. */
    static Tokens asVariables(Tokens tokens, Set<String> names) {
        List<Token> result = new ArrayList<>(tokens.list());
        for (int i = 0; i < tokens.size(); i++) {
            if (isBound(tokens, i, names)) {
                result.set(i, Tokens.at(tokens.get(i), GremlinLexer.Identifier, MARK + tokens.text(i)));
            }
        }
        return new Tokens(result);
    }

    /**
     * Writes each value in place of its name, for the many places where the grammar takes only a literal. A value
     * that has no literal stays a variable.
     */
    static Tokens asLiterals(Tokens tokens, Map<String, @Nullable Object> bindings, int maxLength) {
        Tokens variables = asVariables(tokens, bindings.keySet());
        List<Token> result = new ArrayList<>();
        long length = 0;
        for (int i = 0; i < tokens.size(); i++) {
            String literal = isBound(tokens, i, bindings.keySet()) ? literal(bindings.get(tokens.text(i))) : null;
            if (literal == null) {
                result.add(variables.get(i));
            } else if ((length += literal.length()) > maxLength) {
                throw GremlinException.cannotRun("With its bindings written out, the script is too long.");
            } else {
                result.addAll(Tokens.spell(literal, tokens.get(i)));
            }
        }
        return new Tokens(result);
    }

    private static boolean isBound(Tokens tokens, int index, Set<String> names) {
        String next = tokens.text(index + 1);
        return names.contains(tokens.text(index))
                && tokens.isWord(index)
                && !CONSTANTS.contains(tokens.text(index))
                && !tokens.match(index - 1, ".")
                && !(next.equals("(") || next.equals(".") || next.equals(":"));
    }

    /** The value in the grammar's own spelling, or null if it has none. */
    private static @Nullable String literal(@Nullable Object value) {
        if (value == null || value instanceof Boolean) {
            return String.valueOf(value);
        } else if (value instanceof String text) {
            return '"' + StringEscapeUtils.escapeJava(text) + '"';
        } else if (value instanceof Number number) {
            return number + suffix(number);
        } else if (value instanceof UUID uuid) {
            return "UUID('" + uuid + "')";
        } else if (value instanceof OffsetDateTime time) {
            return "datetime('" + time + "')";
        } else if (value instanceof Vertex vertex) {
            return "__.V(" + literal(String.valueOf(vertex.id())) + ")";
        } else if (value instanceof T
                || value instanceof Direction
                || value instanceof Order
                || value instanceof Scope
                || value instanceof VertexProperty.Cardinality) {
            Enum<?> constant = (Enum<?>) value;
            return constant.getDeclaringClass().getSimpleName() + "." + constant.name();
        } else if (value instanceof Collection<?> values) {
            return collection(values);
        } else if (value instanceof Map<?, ?> map) {
            return map(map);
        }
        return null;
    }

    private static String suffix(Number number) {
        if (number instanceof Long) {
            return "L";
        } else if (number instanceof Short) {
            return "S";
        } else if (number instanceof Byte) {
            return "B";
        } else if (number instanceof BigInteger) {
            return "N";
        } else if (number instanceof BigDecimal) {
            return "M";
        }
        return number instanceof Float && Double.isFinite(number.doubleValue()) ? "F" : "";
    }

    private static @Nullable String collection(Collection<?> values) {
        List<String> literals = new ArrayList<>();
        for (Object value : values) {
            String literal = literal(value);
            if (literal == null) {
                return null;
            }
            literals.add(literal);
        }
        return (values instanceof Set ? "{%s}" : "[%s]").formatted(String.join(",", literals));
    }

    private static @Nullable String map(Map<?, ?> map) {
        List<String> entries = new ArrayList<>();
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            String key = literal(entry.getKey());
            String value = literal(entry.getValue());
            if (key == null || value == null) {
                return null;
            }
            entries.add("(" + key + "):" + value);
        }
        return entries.isEmpty() ? "[:]" : entries.stream().collect(Collectors.joining(",", "[", "]"));
    }
}
