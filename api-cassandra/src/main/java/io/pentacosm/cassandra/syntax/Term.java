package io.pentacosm.cassandra.syntax;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A value or a selector as written. {@code toString} gives the name that a result column takes from it. */
public sealed interface Term {
    /** The terms directly inside this one. */
    default List<Term> children() {
        return List.of();
    }

    default boolean contains(Predicate<Term> test) {
        return test.test(this) || children().stream().anyMatch(child -> child.contains(test));
    }

    private static String commas(List<?> terms) {
        return terms.stream().map(Object::toString).collect(joining(", "));
    }

    record Constant(Kind kind, String text) implements Term {
        public enum Kind {
            STRING,
            INTEGER,
            FLOAT,
            UUID,
            HEX,
            DURATION,
            BOOLEAN,
            NULL
        }

        @Override
        public String toString() {
            return kind == Kind.STRING ? "'" + text + "'" : text;
        }
    }

    /** A bind marker, numbered from zero in the order of the text. */
    record Marker(int index, @Nullable String name) implements Term {
        @Override
        public String toString() {
            return "?";
        }
    }

    record Name(String name) implements Term {
        @Override
        public String toString() {
            return name;
        }
    }

    /** A function call. {@code count(*)} is {@link #COUNT_ROWS} without arguments. */
    record Call(String function, List<Term> children) implements Term {
        public static final String COUNT_ROWS = "count(*)";

        @Override
        public String toString() {
            return switch (function) {
                case COUNT_ROWS -> "count";
                case "writetime", "maxwritetime", "ttl" -> function + "(" + commas(children) + ")";
                default -> "system." + function + "(" + commas(children) + ")";
            };
        }
    }

    /** Arithmetic on two operands, or the negation of one. */
    record Operation(String operator, List<Term> children) implements Term {
        @Override
        public String toString() {
            return children.size() == 1
                    ? operator + children.get(0)
                    : children.get(0) + " " + operator + " " + children.get(1);
        }
    }

    record Cast(Term operand, TypeName type) implements Term {
        @Override
        public List<Term> children() {
            return List.of(operand);
        }

        @Override
        public String toString() {
            return "cast(" + operand + " as " + type + ")";
        }
    }

    /** {@code (type) operand}, which converts nothing: it tells the type of a literal or marker. */
    record Hint(TypeName type, Term operand) implements Term {
        @Override
        public List<Term> children() {
            return List.of(operand);
        }

        @Override
        public String toString() {
            return "(" + type + ")" + operand;
        }
    }

    /** A list or vector. */
    record Brackets(List<Term> children) implements Term {
        @Override
        public String toString() {
            return "[" + commas(children) + "]";
        }
    }

    /** A set; or with pairs, whose keys and values alternate, a map or a value of a user type. */
    record Braces(List<Term> children, boolean pairs) implements Term {
        @Override
        public String toString() {
            List<?> items = pairs
                    ? Lists.transform(Lists.partition(children, 2), pair -> pair.get(0) + ": " + pair.get(1))
                    : children;
            return "{" + commas(items) + "}";
        }
    }

    /** A tuple, or one term in parentheses. */
    record Tuple(List<Term> children) implements Term {
        @Override
        public String toString() {
            return "(" + commas(children) + ")";
        }
    }

    record Field(Term owner, String name) implements Term {
        @Override
        public List<Term> children() {
            return List.of(owner);
        }

        @Override
        public String toString() {
            return owner + "." + name;
        }
    }

    record Element(Term owner, Term key) implements Term {
        @Override
        public List<Term> children() {
            return List.of(owner, key);
        }

        @Override
        public String toString() {
            return owner + "[" + key + "]";
        }
    }

    record ElementRange(Term owner, Optional<Term> from, Optional<Term> to) implements Term {
        @Override
        public List<Term> children() {
            return Stream.of(Optional.of(owner), from, to)
                    .flatMap(Optional::stream)
                    .toList();
        }

        @Override
        public String toString() {
            return owner + "[" + from.map(Term::toString).orElse("") + ".."
                    + to.map(Term::toString).orElse("") + "]";
        }
    }
}
