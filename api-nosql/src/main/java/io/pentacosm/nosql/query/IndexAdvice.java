package io.pentacosm.nosql.query;

import io.pentacosm.core.catalog.IndexDefinition;
import io.pentacosm.core.catalog.PathRule;
import io.pentacosm.core.query.AccessPath;
import io.pentacosm.core.value.FieldPath;
import io.pentacosm.nosql.mapping.PolicyPaths;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Tells from the path that the planner chose which indexes a query used, and which it lacked. */
final class IndexAdvice {
    private IndexAdvice() {}

    static IndexUse of(
            AccessPath path,
            List<IndexDefinition> indexes,
            List<FieldPath> filtered,
            List<IndexDefinition.Field> order) {
        Set<String> single = new LinkedHashSet<>();
        Set<List<String>> composite = new LinkedHashSet<>();
        reads(path).forEach(read -> {
            List<IndexDefinition.Field> fields = indexes.stream()
                    .filter(index -> index.name().equals(read.index()))
                    .flatMap(index -> index.fields().stream())
                    .toList();
            if (fields.size() > 1) {
                composite.add(spec(fields));
            } else {
                read.paths().forEach(field -> single.add(spec(field)));
            }
        });
        List<String> missing = Stream.concat(filtered.stream(), order.stream().map(IndexDefinition.Field::path))
                .filter(field -> indexes.stream().noneMatch(index -> covers(index, field))
                        && field.source() == FieldPath.Source.BODY)
                .map(IndexAdvice::spec)
                .distinct()
                .toList();
        boolean lacksComposite = order.size() > 1
                && composite.isEmpty()
                && indexes.stream().noneMatch(index -> index.fields().equals(order));
        return new IndexUse(
                List.copyOf(single),
                List.copyOf(composite),
                missing,
                lacksComposite ? List.of(spec(order)) : List.of());
    }

    private static Stream<AccessPath> reads(AccessPath path) {
        return path.index() != null ? Stream.of(path) : path.inputs().stream().flatMap(IndexAdvice::reads);
    }

    private static boolean covers(IndexDefinition index, FieldPath field) {
        return index.fields().isEmpty()
                ? PathRule.includes(index.paths(), field.names())
                : index.fields().get(0).path().equals(field);
    }

    private static String spec(FieldPath field) {
        return PolicyPaths.text(field) + "/?";
    }

    private static List<String> spec(List<IndexDefinition.Field> fields) {
        return fields.stream()
                .map(field -> PolicyPaths.text(field.path()) + (field.descending() ? " DESC" : " ASC"))
                .toList();
    }
}
