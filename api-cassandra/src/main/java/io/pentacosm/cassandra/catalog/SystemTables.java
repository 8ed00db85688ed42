package io.pentacosm.cassandra.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import com.google.common.io.Resources;
import io.pentacosm.cassandra.schema.ColumnRules;
import io.pentacosm.cassandra.schema.Keyspace;
import io.pentacosm.cassandra.schema.Table;
import io.pentacosm.cassandra.schema.TableOptions;
import io.pentacosm.cassandra.schema.UserTypes;
import io.pentacosm.cassandra.syntax.Definition;
import io.pentacosm.cassandra.syntax.Parser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;

/** The tables that drivers read to learn of the cluster and its schema. */
public final class SystemTables {
    static final String VIRTUAL = "system_virtual_schema";
    static final List<String> KEYSPACES = List.of("system", "system_cosmos", "system_schema", VIRTUAL);

    private static final Supplier<List<Table>> ALL = Suppliers.memoize(SystemTables::load);

    private SystemTables() {}

    public static boolean isSystem(String keyspace) {
        return KEYSPACES.contains(keyspace);
    }

    static Keyspace keyspace(String name) {
        return new Keyspace(
                name, Map.of("class", "org.apache.cassandra.locator.LocalStrategy"), true, UserTypes.none(name), null);
    }

    static List<Table> tablesIn(String keyspace) {
        return ALL.get().stream()
                .filter(table -> table.keyspace().equals(keyspace))
                .toList();
    }

    public static Table table(String keyspace, String name) {
        return tablesIn(keyspace).stream()
                .filter(table -> table.name().equals(name))
                .findFirst()
                .orElseThrow(() -> Schemas.noTable(keyspace, name));
    }

    private static List<Table> load() {
        try {
            String script = Resources.toString(Resources.getResource(SystemTables.class, "system-tables.cql"), UTF_8);
            return Splitter.on(';')
                    .trimResults()
                    .omitEmptyStrings()
                    .splitToStream(script)
                    .map(text ->
                            define((Definition.CreateTable) Parser.parse(text).statement()))
                    .sorted(Comparator.comparing(Table::name))
                    .toList();
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }

    private static Table define(Definition.CreateTable create) {
        String keyspace = create.name().keyspaceOr(null);
        UUID id = UUID.nameUUIDFromBytes(create.name().toString().getBytes(UTF_8));
        return new Table(
                keyspace,
                create.name().name(),
                id,
                ColumnRules.columnsOf(create, UserTypes.none(keyspace)),
                List.of(),
                TableOptions.DEFAULTS,
                null);
    }
}
