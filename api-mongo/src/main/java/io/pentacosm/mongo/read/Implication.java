package io.pentacosm.mongo.read;

import io.pentacosm.mongo.filter.Criterion;
import io.pentacosm.mongo.filter.Filter;
import io.pentacosm.mongo.value.Types;
import java.util.EnumSet;
import java.util.Set;
import org.bson.BsonMinKey;
import org.bson.BsonNumber;
import org.bson.BsonType;
import org.bson.BsonValue;

/** Proves that every document which one filter matches is matched by another, so that a partial index holds it. */
final class Implication {
    private Implication() {}

    /** False where it cannot tell. */
    static boolean holds(Filter query, Filter partial) {
        if (partial instanceof Filter.And all) {
            return all.children().stream().allMatch(part -> holds(query, part));
        }
        if (query instanceof Filter.Or any) {
            return any.children().stream().allMatch(branch -> holds(branch, partial));
        }
        if (partial instanceof Filter.Or any && any.children().stream().anyMatch(branch -> holds(query, branch))) {
            return true;
        }
        if (query instanceof Filter.And all) {
            return all.children().stream().anyMatch(clause -> holds(clause, partial));
        }
        return query instanceof Filter.Field known
                && partial instanceof Filter.Field wanted
                && known.path().equals(wanted.path())
                && holds(known.criterion(), wanted.criterion());
    }

    private static boolean holds(Criterion known, Criterion wanted) {
        if (wanted instanceof Criterion.Exists) {
            return !known.test(null);
        }
        if (wanted instanceof Criterion.HasType types) {
            return types.types().containsAll(possibleTypes(known));
        }
        if (known instanceof Criterion.In in) {
            return in.patterns().isEmpty() && in.values().stream().allMatch(value -> acceptsEqual(wanted, value));
        }
        if (!(known instanceof Criterion.Compare compare)) {
            return false;
        }
        if (compare.comparison() == Criterion.Comparison.EQUAL) {
            return acceptsEqual(wanted, compare.operand());
        }
        return wanted instanceof Criterion.Compare bound
                && Types.rank(bound.operand()) == Types.rank(compare.operand())
                && bound.comparison().accepts(compare.comparison().accepts(1) ? 1 : -1)
                && (bound.test(compare.operand())
                        || (bound.comparison() == compare.comparison()
                                && bound.order().equal(bound.operand(), compare.operand())));
    }

    private static boolean acceptsEqual(Criterion wanted, BsonValue value) {
        return wanted.test(value) && (!value.isNull() || wanted.test(null));
    }

    /** Symbols, which compare as strings but which no current driver writes, are not counted. */
    private static Set<BsonType> possibleTypes(Criterion known) {
        if (known instanceof Criterion.HasType types) {
            return types.types();
        }
        if (known instanceof Criterion.Compare compare
                && !compare.test(null)
                && !(compare.operand() instanceof BsonMinKey)) {
            return compare.operand() instanceof BsonNumber
                    ? Types.NUMBERS
                    : Set.of(compare.operand().getBsonType());
        }
        return EnumSet.allOf(BsonType.class);
    }
}
