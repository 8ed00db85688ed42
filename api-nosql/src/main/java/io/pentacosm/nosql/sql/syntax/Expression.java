package io.pentacosm.nosql.sql.syntax;

import com.google.common.collect.Lists;
import io.pentacosm.nosql.sql.value.BinaryOperation;
import io.pentacosm.nosql.sql.value.UnaryOperation;
import java.util.List;
import java.util.function.Predicate;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** A scalar expression as written. Names are resolved when it is compiled. */
public sealed interface Expression {

    <T> T accept(Visitor<T> visitor);

    /** The expressions directly inside this one. A subquery has none: its expressions belong to another scope. */
    default List<Expression> operands() {
        return List.of();
    }

    /** Whether this expression or any of its operands, at any depth, passes the test. */
    default boolean contains(Predicate<Expression> test) {
        return test.test(this) || operands().stream().anyMatch(operand -> operand.contains(test));
    }

    record Literal(BsonValue value) implements Expression {
        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.literal(this);
        }
    }

    /** The name includes its {@code @}. */
    record Parameter(String name) implements Expression {
        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.parameter(this);
        }
    }

    record Name(String name, Span span) implements Expression {
        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.name(this);
        }
    }

    /** {@code target[key]}; {@code target.name} has the name as a literal key. */
    record Member(Expression target, Expression key) implements Expression {
        public static Member property(Expression target, String name) {
            return new Member(target, new Literal(new BsonString(name)));
        }

        /** The name of the property, if the key is a literal string. */
        public @Nullable String propertyName() {
            return key instanceof Literal literal && literal.value() instanceof BsonString name
                    ? name.getValue()
                    : null;
        }

        @Override
        public List<Expression> operands() {
            return List.of(target, key);
        }

        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.member(this);
        }
    }

    record ArrayOf(List<Expression> operands) implements Expression {
        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.array(this);
        }
    }

    record Field(String name, Expression value) {}

    record ObjectOf(List<Field> fields) implements Expression {
        @Override
        public List<Expression> operands() {
            return fields.stream().map(Field::value).toList();
        }

        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.object(this);
        }
    }

    record Unary(UnaryOperation operation, Expression operand) implements Expression {
        @Override
        public List<Expression> operands() {
            return List.of(operand);
        }

        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.unary(this);
        }
    }

    record Binary(BinaryOperation operation, Expression left, Expression right) implements Expression {
        @Override
        public List<Expression> operands() {
            return List.of(left, right);
        }

        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.binary(this);
        }
    }

    /** A run of one operator that stops at the first operand to decide it. Generated runs can be thousands long. */
    record Chain(Link link, List<Expression> operands) implements Expression {
        public enum Link {
            AND,
            OR,
            COALESCE
        }

        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.chain(this);
        }
    }

    record Conditional(Expression condition, Expression whenTrue, Expression otherwise) implements Expression {
        @Override
        public List<Expression> operands() {
            return List.of(condition, whenTrue, otherwise);
        }

        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.conditional(this);
        }
    }

    record Between(Expression value, Expression low, Expression high) implements Expression {
        @Override
        public List<Expression> operands() {
            return List.of(value, low, high);
        }

        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.between(this);
        }
    }

    record In(Expression value, List<Expression> choices) implements Expression {
        @Override
        public List<Expression> operands() {
            return Lists.asList(value, choices.toArray(Expression[]::new));
        }

        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.in(this);
        }
    }

    /** The escape is one character, or empty if there is none. */
    record Like(Expression value, Expression pattern, String escape) implements Expression {
        @Override
        public List<Expression> operands() {
            return List.of(value, pattern);
        }

        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.like(this);
        }
    }

    /** A call of a built-in function or an aggregate, whose name is in upper case. */
    record Call(String function, List<Expression> operands, Span span) implements Expression {
        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.call(this);
        }
    }

    /** A call of a user-defined function. */
    record UserCall(String function, List<Expression> operands) implements Expression {
        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.userCall(this);
        }
    }

    record Subquery(Kind kind, Query query) implements Expression {
        public enum Kind {
            SCALAR,
            ARRAY,
            EXISTS,
            ALL,
            FIRST,
            LAST
        }

        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.subquery(this);
        }
    }

    /** For the steps that must cover every kind of expression. */
    interface Visitor<T> {
        T literal(Literal literal);

        T parameter(Parameter parameter);

        T name(Name name);

        T member(Member member);

        T array(ArrayOf array);

        T object(ObjectOf object);

        T unary(Unary unary);

        T binary(Binary binary);

        T chain(Chain chain);

        T conditional(Conditional conditional);

        T between(Between between);

        T in(In in);

        T like(Like like);

        T call(Call call);

        T userCall(UserCall call);

        T subquery(Subquery subquery);
    }
}
