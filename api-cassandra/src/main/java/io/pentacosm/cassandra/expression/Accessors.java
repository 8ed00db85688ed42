package io.pentacosm.cassandra.expression;

import static io.pentacosm.cassandra.error.CqlException.invalid;
import static io.pentacosm.cassandra.error.CqlException.require;

import com.google.common.collect.Lists;
import io.pentacosm.cassandra.syntax.Term;
import io.pentacosm.cassandra.type.CollectionType;
import io.pentacosm.cassandra.type.CqlType;
import io.pentacosm.cassandra.type.UserType;
import io.pentacosm.cassandra.type.Value;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** Selects a field of a user type, or elements of a set or map. */
public final class Accessors {
    private Accessors() {}

    public static UserType userType(CqlType owner) {
        if (owner instanceof UserType user) {
            return user;
        }
        throw invalid("A value of type " + owner + " has no fields: it is not a user type");
    }

    static CqlType fieldType(CqlType owner, String name) {
        UserType user = userType(owner);
        return user.partType(user.positionOf(name));
    }

    static CollectionType keyed(CqlType owner) {
        if (owner instanceof CollectionType collection && collection.kind() != CollectionType.Kind.LIST) {
            return collection;
        }
        throw invalid("Elements can be selected only from sets and maps, not from " + owner);
    }

    static Expression field(Expression owner, String name) {
        UserType user = userType(owner.type());
        int position = user.positionOf(name);
        return new Expression(user.partType(position), scope -> user.field(owner.evaluate(scope), position));
    }

    /** {@code owner[key]} or {@code owner[from..to]}. */
    static Expression elements(Term term, Expression owner, Function<Term, Expression> keys) {
        CollectionType type = keyed(owner.type());
        Function<Scope, Predicate<Value>> filter = keyFilter(term, type.keyType(), keys);
        boolean one = term instanceof Term.Element;
        return new Expression(one ? type.valueType() : type, scope -> {
            Predicate<Value> wanted = filter.apply(scope);
            Value collection = owner.evaluate(scope);
            List<Value> parts = Lists.partition(
                            type.split(collection), type.parameters().size())
                    .stream()
                    .filter(entry -> wanted.test(entry.get(0)))
                    .flatMap(List::stream)
                    .toList();
            if (one) {
                return parts.isEmpty() ? Value.NULL : parts.get(parts.size() - 1);
            }
            return collection.isNull() || (parts.isEmpty() && type.isMultiCell()) ? Value.NULL : type.join(parts);
        });
    }

    static Function<Scope, Predicate<Value>> keyFilter(Term term, CqlType keyType, Function<Term, Expression> keys) {
        if (term instanceof Term.Element element) {
            Expression key = keys.apply(element.key());
            return scope -> {
                Value wanted = key.evaluate(scope);
                require(wanted.isPresent(), "The key of an element cannot be null or unset");
                return candidate -> keyType.compare(candidate, wanted) == 0;
            };
        }
        Term.ElementRange range = (Term.ElementRange) term;
        Optional<Expression> from = range.from().map(keys);
        Optional<Expression> to = range.to().map(keys);
        return scope -> {
            Value low = from.map(bound -> bound.evaluate(scope)).orElse(Value.UNSET);
            Value high = to.map(bound -> bound.evaluate(scope)).orElse(Value.UNSET);
            require(!low.isNull() && !high.isNull(), "The bound of a range of elements cannot be null");
            return key -> (low.isUnset() || keyType.compare(key, low) >= 0)
                    && (high.isUnset() || keyType.compare(key, high) <= 0);
        };
    }
}
