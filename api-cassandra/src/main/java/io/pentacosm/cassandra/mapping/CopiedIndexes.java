package io.pentacosm.cassandra.mapping;

import io.pentacosm.cassandra.schema.Index;
import io.pentacosm.core.catalog.ContainerDefinition;
import io.pentacosm.core.catalog.ContainerSettings;
import io.pentacosm.core.catalog.IndexDefinition;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What becomes of a container's CQL indexes in a copy of it. */
public final class CopiedIndexes {
    private CopiedIndexes() {}

    public static ContainerSettings dropped(ContainerSettings settings) {
        return settings.withIndexes(
                settings.indexes().stream().filter(index -> !isCql(index)).toList());
    }

    /** An index's name is unique in its keyspace, so one that a neighbour has gets the new table's name before it. */
    public static ContainerSettings namedApart(
            ContainerSettings settings, String table, List<ContainerDefinition> neighbours) {
        Set<String> theirs = new HashSet<>();
        neighbours.forEach(other -> Index.among(other.settings().indexes()).forEach(index -> theirs.add(index.name())));
        Set<String> taken = new HashSet<>(theirs);
        settings.indexes().forEach(index -> taken.add(index.name()));
        return settings.withIndexes(settings.indexes().stream()
                .map(index -> isCql(index) && theirs.contains(index.name())
                        ? renamed(index, claim(table + "_" + index.name(), taken))
                        : index)
                .toList());
    }

    private static boolean isCql(IndexDefinition index) {
        return !Index.among(List.of(index)).isEmpty();
    }

    private static String claim(String wanted, Set<String> taken) {
        String name = Index.freeName(wanted, taken::contains);
        taken.add(name);
        return name;
    }

    private static IndexDefinition renamed(IndexDefinition index, String name) {
        IndexDefinition bare = index.termMaker() == null
                ? IndexDefinition.ofFields(name, index.fields())
                : IndexDefinition.ascending(name, PartIndex.pathOf(name));
        return bare.withTermMaker(index.termMaker()).withAttributes(index.attributes());
    }
}
