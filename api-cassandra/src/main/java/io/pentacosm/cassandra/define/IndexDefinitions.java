package io.pentacosm.cassandra.define;

import static io.pentacosm.cassandra.error.CqlException.require;
import static io.pentacosm.cassandra.error.CqlException.unsupported;

import com.google.common.base.Ascii;
import io.pentacosm.cassandra.catalog.Schemas;
import io.pentacosm.cassandra.error.CqlException;
import io.pentacosm.cassandra.function.Similarity;
import io.pentacosm.cassandra.mapping.PartIndex;
import io.pentacosm.cassandra.plan.Result;
import io.pentacosm.cassandra.plan.Result.SchemaChange.Change;
import io.pentacosm.cassandra.schema.Column;
import io.pentacosm.cassandra.schema.Index;
import io.pentacosm.cassandra.schema.Options;
import io.pentacosm.cassandra.schema.Table;
import io.pentacosm.cassandra.storage.StoredTable;
import io.pentacosm.cassandra.syntax.Definition;
import io.pentacosm.cassandra.type.CollectionType;
import io.pentacosm.cassandra.type.CqlType;
import io.pentacosm.cassandra.type.VectorType;
import io.pentacosm.core.catalog.ContainerSettings;
import io.pentacosm.core.catalog.IndexDefinition;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** CREATE and DROP INDEX. An index fills in the background; until it is ready, queries scan. */
record IndexDefinitions(Schemas schemas) {
    private static final Set<String> STORAGE_ATTACHED =
            Set.of("sai", "storageattachedindex", "org.apache.cassandra.index.sai.storageattachedindex");
    /** The text options, each with the only value that leaves comparisons exact. */
    private static final Map<String, String> EXACT_TEXT =
            Map.of("case_sensitive", "true", "normalize", "false", "ascii", "false");

    Result run(Definition.OfIndex definition, @Nullable String current) {
        if (definition instanceof Definition.CreateIndex create) {
            Supplier<StoredTable> table = () -> schemas.stored(
                    create.table().keyspaceOr(current), create.table().name());
            StoredTable seen = table.get();
            // Tried first, so that a statement with nothing to do does not write to the catalog.
            return plan(create, seen).isEmpty()
                    ? Result.NOTHING
                    : change(
                            seen,
                            settings -> plan(create, table.get())
                                    .map(settings::withIndex)
                                    .orElse(settings));
        }
        Definition.DropIndex drop = (Definition.DropIndex) definition;
        return ownerOf(
                        Definer.changeable(drop.name().keyspaceOr(current)),
                        drop.name().name())
                .map(table -> change(
                        table, settings -> settings.withoutIndex(drop.name().name())))
                .orElseGet(() -> Definer.skip(drop.lenient(), "Index " + drop.name() + " does not exist"));
    }

    /** An index's name is unique in its keyspace. */
    private Optional<StoredTable> ownerOf(String keyspace, String name) {
        return schemas.storedIn(keyspace).stream()
                .filter(table -> table.table().indexes().stream()
                        .anyMatch(index -> index.name().equals(name)))
                .findFirst();
    }

    private boolean isTaken(StoredTable stored, String name) {
        return ownerOf(stored.table().keyspace(), name).isPresent()
                || stored.container().settings().indexes().stream()
                        .anyMatch(index -> index.name().equals(name));
    }

    private static Result change(StoredTable stored, UnaryOperator<ContainerSettings> change) {
        stored.container().alter(change);
        return TableDefinitions.changed(
                Change.UPDATED, stored.table().keyspace(), stored.table().name());
    }

    /** Empty if IF NOT EXISTS finds the index. */
    private Optional<IndexDefinition> plan(Definition.CreateIndex create, StoredTable stored) {
        Table table = stored.table();
        if (create.name() != null && isTaken(stored, create.name())) {
            require(create.lenient(), "Index %s already exists", create.name());
            return Optional.empty();
        }
        require(create.targets().size() == 1, "An index is on exactly one column");
        require(!table.columns().hasCounters(), "A table of counters cannot have an index");
        Column column = table.column(create.targets().get(0).column());
        String className = className(create);
        Index index = new Index(
                create.name() != null ? Definer.checkName("index", create.name(), 222) : freeName(stored, column),
                column.name(),
                part(column, create.targets().get(0).part()),
                className,
                options(create, className, column));
        if (table.indexes().stream()
                .anyMatch(other -> other.target().equals(index.target())
                        && other.isStorageAttached() == index.isStorageAttached())) {
            require(create.lenient(), "The index on %s is a duplicate of an existing one", index.target());
            return Optional.empty();
        }
        IndexDefinition definition = PartIndex.isNeeded(column, index.part())
                ? PartIndex.define(index, column)
                : IndexDefinition.ascending(index.name(), stored.mapping().pathOf(column));
        return Optional.of(definition.withAttributes(index.toAttributes()));
    }

    private String freeName(StoredTable stored, Column column) {
        return Index.freeName(stored.table().name() + "_" + column.name() + "_idx", name -> isTaken(stored, name));
    }

    private static String className(Definition.CreateIndex create) {
        String using = create.using();
        if (using == null && create.custom()) {
            throw CqlException.configuration("A CUSTOM index needs USING and a class");
        }
        if (using == null || using.equals("legacy_local_table")) {
            return "";
        }
        if (!STORAGE_ATTACHED.contains(Ascii.toLowerCase(using))) {
            throw unsupported("the index class " + using);
        }
        return using;
    }

    private static Map<String, String> options(Definition.CreateIndex create, String className, Column column) {
        Options with = new Options(create.options());
        with.allowOnly("options"::equals);
        Map<String, String> options = with.map("options").orElseGet(TreeMap::new);
        require(options.isEmpty() || !className.isEmpty(), "Only a CUSTOM index takes options");
        options.forEach((name, value) -> {
            boolean honoured = name.equals(Index.SIMILARITY)
                    ? column.type() instanceof VectorType
                            && Stream.of(Similarity.values())
                                    .anyMatch(known -> Ascii.equalsIgnoreCase(known.name(), value))
                    : Ascii.toLowerCase(value).equals(EXACT_TEXT.get(name));
            if (!honoured) {
                throw unsupported("the index option '" + name + "': '" + value + "'");
            }
        });
        return options;
    }

    private static Index.Part part(Column column, String written) {
        CqlType type = column.type();
        require(!type.containsDuration(), "The column %s holds durations, which cannot be indexed", column);
        if (!(type instanceof CollectionType collection)) {
            require(
                    written.isEmpty() && !type.isMultiCell(),
                    "The column %s can be indexed only as a whole, and only if it is one cell",
                    column);
            return Index.Part.VALUE;
        }
        Index.Part part = written.isEmpty() ? Index.Part.VALUES : Index.Part.valueOf(Ascii.toUpperCase(written));
        require(
                collection.frozen() == (part == Index.Part.FULL),
                "full() is for frozen collections, and is the only index on them");
        require(
                collection.kind() == CollectionType.Kind.MAP || (part != Index.Part.KEYS && part != Index.Part.ENTRIES),
                "Only a map has keys and entries to index");
        return part;
    }
}
