package io.pentacosm.core.plan;

import com.google.common.collect.Lists;
import io.pentacosm.core.catalog.IndexDefinition;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.layout.ExpiryIndex;
import io.pentacosm.core.layout.FieldIndex;
import io.pentacosm.core.layout.Index;
import io.pentacosm.core.layout.PathIndex;
import io.pentacosm.core.query.Condition;
import io.pentacosm.core.query.Selection;
import io.pentacosm.core.query.ValueRange;
import io.pentacosm.core.value.ByteBuilder;
import io.pentacosm.core.value.ByteRange;
import io.pentacosm.core.value.Bytes;
import io.pentacosm.core.value.FieldPath;
import io.pentacosm.core.value.TermType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** Finds the ranges of each usable index that a conjunction of conditions leaves. */
final class IndexMatcher {
    private static final int MAX_PREFIXES = 4096;

    private record Slot(int indexId, long slot) {}

    private final ReadContext context;
    private final List<Index> usable;
    private final Map<Slot, Census> censuses = new HashMap<>();

    IndexMatcher(ReadContext context, Selection selection) {
        this.context = context;
        usable = context.layout().indexes().stream()
                .filter(index -> isUsable(index, selection))
                .toList();
        if (selection.forcedIndex() != null && usable.isEmpty()) {
            throw CoreException.invalid(
                    "There is no index named '" + selection.forcedIndex() + "', or it is still being built.");
        }
    }

    private static boolean isUsable(Index index, Selection selection) {
        IndexDefinition definition = index.definition();
        if (!index.ready() || index instanceof ExpiryIndex) {
            return false;
        }
        if (selection.forcedIndex() != null) {
            return definition.name().equals(selection.forcedIndex());
        }
        boolean complete = definition.filter() == null && definition.termMaker() == null && !definition.sparse();
        return !selection.hiddenIndexes().contains(definition.name())
                && (complete || selection.allowedIndexes().contains(definition.name()));
    }

    List<Index> usable() {
        return usable;
    }

    Census census(Index index, long slot) {
        return censuses.computeIfAbsent(new Slot(index.id(), slot), unused -> new Census(context, index, slot));
    }

    /** Whether an index counts the values at the path, and finds each to be its own JSON view. */
    boolean holdsOnlyJson(FieldPath path) {
        for (Index index : usable) {
            if (index instanceof PathIndex paths && paths.covers(path)) {
                return census(index, PathIndex.slotOf(path)).isJson();
            }
            int field = Lists.transform(index.definition().fields(), IndexDefinition.Field::path)
                    .indexOf(path);
            if (field >= 0) {
                return census(index, field).isJson();
            }
        }
        return false;
    }

    /** One for each index of fields, and each path of an index of paths, that the conditions narrow. */
    List<Lookup.Ranges> candidates(List<Condition> conjuncts) {
        List<Lookup.Ranges> found = new ArrayList<>();
        for (Index index : usable) {
            if (index instanceof PathIndex paths) {
                conditions(conjuncts)
                        .map(Condition.In::path)
                        .distinct()
                        .filter(paths::covers)
                        .forEach(path -> found.add(match(paths, path, conjuncts)));
            } else if (index instanceof FieldIndex fields) {
                found.add(match(fields, conjuncts));
            }
        }
        found.removeIf(ranges -> ranges.paths().isEmpty());
        return found;
    }

    Lookup.Ranges match(PathIndex index, FieldPath path, List<Condition> conjuncts) {
        long slot = PathIndex.slotOf(path);
        byte[] prefix = index.prefix(slot);
        List<ValueRange> values = rangesAt(path, conjuncts, () -> census(index, slot), false);
        if (values == null) {
            return new Lookup.Ranges(index, prefix, List.of(ByteRange.prefix(prefix)), false, List.of(), 0);
        }
        List<ByteRange> ranges = new ArrayList<>();
        boolean points = true;
        for (ValueRange value : values) {
            boolean byTypeAlone = value.type() == TermType.OBJECT || value.type() == TermType.ARRAY;
            ranges.add(under(prefix, (byTypeAlone ? ValueRange.ofType(value.type()) : value).encoded(), false));
            points &= byTypeAlone || value.point() != null;
        }
        return new Lookup.Ranges(index, prefix, entries(ranges), points, List.of(path), 0);
    }

    Lookup.Ranges match(FieldIndex index, List<Condition> conjuncts) {
        List<IndexDefinition.Field> fields = index.definition().fields();
        List<ByteRange> ranges = List.of(ByteRange.prefix(index.prefix()));
        List<FieldPath> paths = new ArrayList<>();
        int fixed = 0;
        boolean points = true;
        while (points && paths.size() < fields.size()) {
            IndexDefinition.Field field = fields.get(paths.size());
            List<ValueRange> values = fieldRanges(index, paths.size(), conjuncts);
            if (values == null || (ranges.size() > 1 && (long) ranges.size() * values.size() > MAX_PREFIXES)) {
                break;
            }
            ranges = ranges.stream()
                    .flatMap(outer ->
                            values.stream().map(value -> under(outer.from(), value.encoded(), field.descending())))
                    .toList();
            points = values.stream().allMatch(value -> value.point() != null);
            fixed += points && ranges.size() == 1 ? 1 : 0;
            paths.add(field.path());
        }
        return new Lookup.Ranges(
                index,
                index.prefix(),
                entries(ranges),
                points && paths.size() == fields.size() && !index.tiesDescend(),
                paths,
                fixed);
    }

    private @Nullable List<ValueRange> fieldRanges(FieldIndex index, int field, List<Condition> conjuncts) {
        // A schema's fields can expire before their entries do, so its indexes cannot tell which items lack one.
        boolean knowsMissing = context.layout().schema() == null;
        List<ValueRange> values = rangesAt(
                index.definition().fields().get(field).path(), conjuncts, () -> census(index, field), knowsMissing);
        BsonValue marker = index.arrayMarker(field);
        return values == null || marker == null
                ? values
                : values.stream()
                        .map(value -> value.type() == TermType.ARRAY ? ValueRange.equalTo(marker) : value)
                        .toList();
    }

    /** Null if no condition that the index can serve names the path. */
    private @Nullable List<ValueRange> rangesAt(
            FieldPath path, List<Condition> conjuncts, Supplier<Census> census, boolean knowsMissing) {
        List<List<ValueRange>> all = conditions(conjuncts)
                .filter(in -> in.path().equals(path))
                .map(Condition.In::ranges)
                .filter(ranges -> knowsMissing || ranges.stream().noneMatch(range -> range.type() == TermType.MISSING))
                .sorted(Comparator.comparing(ranges -> ranges.stream().anyMatch(range -> range.point() == null)))
                .toList();
        if (all.isEmpty()) {
            return null;
        }
        List<ValueRange> values = all.get(0);
        // Where an item has several values, each condition may hold through another, so only one can be used.
        for (int i = 1;
                i < all.size()
                        && (long) values.size() * all.get(i).size() <= MAX_PREFIXES
                        && census.get().isSingleValued();
                i++) {
            List<ValueRange> others = all.get(i);
            values = values.stream()
                    .flatMap(value -> others.stream().map(value::intersect))
                    .filter(value -> !value.isEmpty())
                    .toList();
        }
        if (context.mode() != ReadContext.Mode.GUARDED
                && values.stream().map(ValueRange::type).distinct().count() > 1) {
            return values.stream()
                    .filter(value -> census.get().has(value.type()))
                    .toList();
        }
        return values;
    }

    private static Stream<Condition.In> conditions(List<Condition> conjuncts) {
        return conjuncts.stream().filter(Condition.In.class::isInstance).map(Condition.In.class::cast);
    }

    private static ByteRange under(byte[] prefix, ByteRange values, boolean descending) {
        if (!descending) {
            return new ByteRange(Bytes.concat(prefix, values.from()), Bytes.concat(prefix, values.to()));
        }
        byte[] highest = inverted(prefix, values.from());
        boolean onePrefix = Arrays.equals(Bytes.afterPrefix(values.from()), values.to());
        return new ByteRange(
                onePrefix ? highest : Bytes.afterPrefix(inverted(prefix, values.to())), Bytes.afterPrefix(highest));
    }

    private static byte[] inverted(byte[] prefix, byte[] value) {
        return new ByteBuilder()
                .put(prefix)
                .put(value)
                .invertFrom(prefix.length)
                .toArray();
    }

    private static List<ByteRange> entries(List<ByteRange> terms) {
        return ByteRange.normalize(Lists.transform(terms, Index::entriesOf));
    }
}
