package io.pentacosm.cassandra.catalog;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import io.pentacosm.cassandra.schema.Column;
import io.pentacosm.cassandra.schema.Columns;
import io.pentacosm.cassandra.schema.Index;
import io.pentacosm.cassandra.schema.Keyspace;
import io.pentacosm.cassandra.schema.Options;
import io.pentacosm.cassandra.schema.Table;
import io.pentacosm.cassandra.schema.TableOptions;
import io.pentacosm.cassandra.type.CqlType;
import io.pentacosm.cassandra.type.Names;
import io.pentacosm.cassandra.type.NativeType;
import io.pentacosm.cassandra.type.Texts;
import io.pentacosm.cassandra.type.UserType;
import io.pentacosm.cassandra.type.Value;
import io.pentacosm.core.catalog.Throughput;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The CQL that would make a keyspace, type, table or index again, laid out as Cassandra lays it out. */
final class CreateStatements {
    private static final String INDENT = "\n    ";

    private CreateStatements() {}

    static String of(Keyspace keyspace) {
        Map<String, String> replication = new LinkedHashMap<>(Map.of("class", ""));
        replication.putAll(keyspace.replication());
        replication.computeIfPresent("class", (key, name) -> name.substring(name.lastIndexOf('.') + 1));
        return "CREATE KEYSPACE " + Names.quote(keyspace.name()) + " WITH replication = " + map(replication)
                + "  AND durable_writes = " + keyspace.durableWrites()
                + throughput(keyspace.throughput())
                        .map(option -> " AND " + option)
                        .orElse("") + ";";
    }

    static String of(UserType type) {
        return IntStream.range(0, type.fieldNames().size())
                .mapToObj(i -> INDENT + Names.quote(type.fieldNames().get(i)) + " " + type.partType(i))
                .collect(joining(
                        ",",
                        "CREATE TYPE " + Names.quote(type.keyspace()) + "." + Names.quote(type.name()) + " (",
                        "\n);"));
    }

    static String of(Table table) {
        Columns columns = table.columns();
        boolean oneKey = columns.primaryKey().size() == 1;
        List<String> lines = columns.all().stream()
                .sorted(Comparator.comparing(Column::kind)
                        .thenComparing(column -> column.type().isMultiCell()))
                .map(column -> column + " " + column.type()
                        + (column.isStatic() ? " static" : oneKey && column.isKey() ? " PRIMARY KEY" : ""))
                .collect(Collectors.toCollection(ArrayList::new));
        if (!oneKey) {
            String partition = commas(columns.partitionKey().stream());
            String first = columns.partitionKey().size() > 1 ? "(" + partition + ")" : partition;
            lines.add("PRIMARY KEY (" + commas(Stream.concat(Stream.of(first), columns.clustering().stream())) + ")");
        }
        return "CREATE TABLE " + table + " (" + INDENT + String.join("," + INDENT, lines) + "\n) WITH "
                + String.join(INDENT + "AND ", options(table)) + ";";
    }

    private static List<String> options(Table table) {
        List<String> options = new ArrayList<>();
        List<Column> clustering = table.columns().clustering();
        if (!clustering.isEmpty()) {
            options.add("CLUSTERING ORDER BY ("
                    + commas(clustering.stream().map(column -> column + (column.descending() ? " DESC" : " ASC")))
                    + ")");
        }
        TableOptions.ALL.forEach(option -> options.add(
                option.name() + " = " + literal(option.type(), table.options().get(option.name()))));
        throughput(table.throughput()).ifPresent(options::add);
        return options;
    }

    static String of(Table table, Index index) {
        String on = "INDEX " + Names.quote(index.name()) + " ON " + table + " (" + index.target() + ")";
        String options = index.options().isEmpty() ? "" : " WITH OPTIONS = " + map(index.options());
        return index.isStorageAttached()
                ? "CREATE CUSTOM " + on + " USING " + Names.literal(index.className()) + options + ";"
                : "CREATE " + on + ";";
    }

    private static Optional<String> throughput(@Nullable Throughput throughput) {
        return Optional.ofNullable(throughput)
                .map(set -> (set.autoscale() ? Options.AUTOSCALE_THROUGHPUT : Options.MANUAL_THROUGHPUT) + " = "
                        + set.units());
    }

    private static String literal(CqlType type, Value value) {
        if (type instanceof NativeType simple) {
            return simple.isText() ? Names.literal(value.asText()) : Texts.format(simple, value);
        }
        Map<String, String> entries = new LinkedHashMap<>();
        Lists.partition(TableOptions.TEXT_MAP.split(value), 2)
                .forEach(
                        entry -> entries.put(entry.get(0).asText(), entry.get(1).asText()));
        return map(entries);
    }

    private static String map(Map<String, String> entries) {
        return "{"
                + commas(entries.entrySet().stream()
                        .map(entry -> Names.literal(entry.getKey()) + ": " + Names.literal(entry.getValue())))
                + "}";
    }

    private static String commas(Stream<?> items) {
        return items.map(Object::toString).collect(joining(", "));
    }
}
