package io.pentacosm.mongo.read;

import com.google.common.base.CharMatcher;
import io.pentacosm.core.item.Key;
import io.pentacosm.core.query.Condition;
import io.pentacosm.core.query.ValueRange;
import io.pentacosm.core.value.FieldPath;
import io.pentacosm.core.value.TermType;
import io.pentacosm.mongo.catalog.StoredCollection;
import io.pentacosm.mongo.collation.Collations;
import io.pentacosm.mongo.filter.Criterion;
import io.pentacosm.mongo.filter.Filter;
import io.pentacosm.mongo.index.IndexSpec;
import io.pentacosm.mongo.index.IndexTerms;
import io.pentacosm.mongo.mapping.DocumentMapping;
import io.pentacosm.mongo.value.Collation;
import io.pentacosm.mongo.value.DottedPath;
import io.pentacosm.mongo.value.Types;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonRegularExpression;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/**
 * Works out what core may assume of every item that a filter matches. Whatever is not certain is left out.
 *
 * @param paths core's name for a path of the view, or null if it has none
 * @param terms the indexed form of a value in the filter, or null if it has none
 */
public record Conditions(
        Function<DottedPath, @Nullable FieldPath> paths, Function<BsonValue, @Nullable BsonValue> terms) {
    private static final DottedPath ROOT = new DottedPath(List.of());
    private static final Pattern LITERAL_PREFIX =
            Pattern.compile("(?:\\^|\\\\A)([\\p{L}\\p{N} _,:;/@#%&=<>!~'\"-]+)(?![*?{])");

    /** For core's own indexes and keys, which hold strings as they are. */
    static Conditions ofStoredValues(StoredCollection collection, Collation collation) {
        boolean idShowsAsStored = collection.settings().schema() == null;
        return new Conditions(
                path -> idShowsAsStored || !path.equals(DottedPath.ID) ? DocumentMapping.storedPath(path) : null,
                value -> collation.isSimple() || !holdsText(value) ? value : null);
    }

    /** For an index with terms of its own, in a query whose collation may not be the index's. */
    static Conditions ofTerms(IndexSpec index, Collation collation) {
        IndexTerms terms = new IndexTerms(index);
        boolean sameCollation = Collations.same(index.collation(), collation);
        return new Conditions(
                path -> terms.isSearchable(path) ? terms.corePath(path) : null,
                value -> sameCollation || !holdsText(value) ? terms.collated(value) : null);
    }

    /** Whether a collation can change what the value equals. */
    public static boolean holdsText(BsonValue value) {
        if (value instanceof BsonDocument document) {
            return document.values().stream().anyMatch(Conditions::holdsText);
        }
        return value instanceof BsonArray array
                ? array.stream().anyMatch(Conditions::holdsText)
                : Types.text(value) != null;
    }

    public Condition of(Filter filter) {
        return of(filter, ROOT);
    }

    private Condition of(Filter filter, DottedPath parent) {
        if (filter instanceof Filter.And and) {
            return Condition.and(
                    and.children().stream().map(child -> of(child, parent)).toList());
        }
        if (filter instanceof Filter.Or or && !or.children().isEmpty()) {
            return Condition.or(
                    or.children().stream().map(child -> of(child, parent)).toList());
        }
        return filter instanceof Filter.Field field ? of(field, parent) : Condition.always();
    }

    private Condition of(Filter.Field field, DottedPath parent) {
        DottedPath path = parent.concat(field.path());
        if (field.criterion() instanceof Criterion.AnyElement any) {
            return field.path().length() == 0 ? Condition.always() : of(any.filter(), path);
        }
        // Indexes know nothing of array positions, nor of which element lacks a field.
        boolean indexable = !path.hasPositions()
                && (parent.length() == 0 || !field.criterion().test(null));
        FieldPath stored = indexable ? paths.apply(path) : null;
        List<ValueRange> ranges = stored == null ? null : ranges(field.criterion());
        return stored == null || ranges == null ? Condition.always() : Condition.in(stored, ranges);
    }

    private @Nullable List<ValueRange> ranges(Criterion test) {
        if (test instanceof Criterion.Compare compare) {
            return compare.comparison() == Criterion.Comparison.EQUAL
                    ? points(List.of(compare.operand()))
                    : beyond(compare);
        }
        if (test instanceof Criterion.In in) {
            return in.patterns().isEmpty() ? points(in.values()) : null;
        }
        return test instanceof Criterion.Matches matches ? prefixed(matches.source()) : null;
    }

    private @Nullable List<ValueRange> points(Collection<BsonValue> values) {
        List<ValueRange> points = new ArrayList<>();
        for (BsonValue value : values) {
            BsonValue term = value.isArray() || value.isJavaScriptWithScope() ? null : terms.apply(value);
            if (term == null) {
                return null;
            }
            if (term.isNull()) {
                points.add(ValueRange.equalTo(Key.MISSING));
            }
            points.add(ValueRange.equalTo(term));
        }
        return points;
    }

    private @Nullable List<ValueRange> beyond(Criterion.Compare compare) {
        BsonValue bound = switch (TermType.of(compare.operand().getBsonType())) {
            case NUMBER, STRING, BINARY, OBJECT_ID, BOOLEAN, DATE, TIMESTAMP -> terms.apply(compare.operand());
            default -> null;
        };
        boolean inclusive = compare.comparison().accepts(0);
        return bound == null
                ? null
                : List.of(
                        compare.comparison().accepts(1)
                                ? ValueRange.above(bound, inclusive)
                                : ValueRange.below(bound, inclusive));
    }

    private @Nullable List<ValueRange> prefixed(BsonRegularExpression regex) {
        Matcher literal = LITERAL_PREFIX.matcher(regex.getPattern());
        if (!literal.lookingAt()
                || regex.getPattern().contains("|")
                || !CharMatcher.anyOf("su").matchesAllOf(regex.getOptions())) {
            return null;
        }
        BsonString prefix = new BsonString(literal.group(1));
        // A pattern also matches a stored copy of itself.
        return prefix.equals(terms.apply(prefix))
                ? List.of(ValueRange.startingWith(prefix.getValue()), ValueRange.ofType(TermType.OTHER))
                : null;
    }
}
