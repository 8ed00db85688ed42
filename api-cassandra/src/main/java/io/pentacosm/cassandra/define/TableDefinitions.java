package io.pentacosm.cassandra.define;

import static io.pentacosm.cassandra.error.CqlException.require;
import static io.pentacosm.cassandra.error.CqlException.unsupported;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import io.pentacosm.cassandra.catalog.Schemas;
import io.pentacosm.cassandra.error.CqlException;
import io.pentacosm.cassandra.mapping.SchemalessMapping;
import io.pentacosm.cassandra.plan.Result;
import io.pentacosm.cassandra.plan.Result.SchemaChange;
import io.pentacosm.cassandra.plan.Result.SchemaChange.Change;
import io.pentacosm.cassandra.schema.Column;
import io.pentacosm.cassandra.schema.ColumnRules;
import io.pentacosm.cassandra.schema.Columns;
import io.pentacosm.cassandra.schema.Index;
import io.pentacosm.cassandra.schema.Keyspace;
import io.pentacosm.cassandra.schema.Options;
import io.pentacosm.cassandra.schema.Table;
import io.pentacosm.cassandra.schema.TableOptions;
import io.pentacosm.cassandra.schema.UserTypes;
import io.pentacosm.cassandra.storage.StoredTable;
import io.pentacosm.cassandra.syntax.Definition;
import io.pentacosm.cassandra.syntax.QualifiedName;
import io.pentacosm.cassandra.syntax.Term;
import io.pentacosm.cassandra.write.WriteClock;
import io.pentacosm.core.Account;
import io.pentacosm.core.catalog.ContainerDefinition;
import io.pentacosm.core.catalog.ContainerSettings;
import io.pentacosm.core.catalog.FieldKind;
import io.pentacosm.core.catalog.KeyLayout;
import io.pentacosm.core.error.CoreException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** CREATE, ALTER and DROP TABLE. */
record TableDefinitions(Account account, Schemas schemas, WriteClock clock) {
    Result run(Definition.OfTable definition, @Nullable String current) {
        if (definition instanceof Definition.CreateTable create) {
            return create(
                    create, schemas.keyspace(Definer.changeable(create.name().keyspaceOr(current))));
        }
        if (definition instanceof Definition.AlterTable alter) {
            return onExisting(alter.name(), current, alter.lenient(), table -> alter(table, alter.alteration()));
        }
        Definition.DropTable drop = (Definition.DropTable) definition;
        return onExisting(drop.name(), current, drop.lenient(), table -> {
            table.container().drop();
            return changed(
                    Change.DROPPED, table.table().keyspace(), table.table().name());
        });
    }

    static Result changed(Change change, String keyspace, String name) {
        return new SchemaChange(change, SchemaChange.Target.TABLE, keyspace, name);
    }

    private Result onExisting(
            QualifiedName name, @Nullable String current, boolean lenient, Function<StoredTable, Result> action) {
        return schemas.findStored(name.keyspaceOr(current), name.name())
                .map(action)
                .orElseGet(() -> Definer.skip(lenient, "Table " + name + " does not exist"));
    }

    private Result create(Definition.CreateTable create, Keyspace keyspace) {
        String name = Definer.checkName("table", create.name().name(), 222);
        try {
            account.database(keyspace.name())
                    .createContainer(
                            name,
                            () -> settingsOf(
                                    create, schemas.keyspace(keyspace.name()).types()));
            return changed(Change.CREATED, keyspace.name(), name);
        } catch (CoreException failure) {
            if (failure.kind() != CoreException.Kind.ALREADY_EXISTS) {
                throw failure;
            }
        }
        if (!create.lenient()) {
            throw CqlException.tableExists(keyspace.name(), name);
        }
        return Result.NOTHING;
    }

    private static ContainerSettings settingsOf(Definition.CreateTable create, UserTypes types) {
        Columns columns = ColumnRules.columnsOf(create, types);
        KeyLayout keys = KeyLayout.columns(
                Lists.transform(columns.partitionKey(), Column::field),
                Lists.transform(columns.clustering(), Column::field));
        return withOptions(ContainerSettings.of(keys).withSchema(columns.toRule(types)), columns, create.options());
    }

    private static ContainerSettings withOptions(ContainerSettings settings, Columns columns, Map<String, Term> given) {
        Options options = new Options(given);
        TableOptions changed = TableOptions.of(settings).with(options);
        require(
                !columns.hasCounters() || changed.defaultTtlSeconds() == 0,
                "A table of counters cannot have a default_time_to_live");
        return changed.storeIn(settings).withThroughput(options.throughput().orElse(settings.throughput()));
    }

    private Result alter(StoredTable stored, Definition.Alteration alteration) {
        Table table = stored.table();
        ContainerDefinition before = stored.container().definition();
        if (alteration instanceof Definition.SetOptions set) {
            stored.container().alter(settings -> withOptions(settings, table.columns(), set.options()));
        } else if (stored.mapping() instanceof SchemalessMapping) {
            declareFields(stored, alteration, schemas.keyspace(table.keyspace()).types());
        } else {
            stored.container().alter(settings -> {
                Columns columns = Columns.of(
                        table.keyspace(), requireNonNull(settings.schema()).source());
                UserTypes types = schemas.keyspace(table.keyspace()).types();
                ColumnEdit edit = new ColumnEdit(columns, Index.among(settings.indexes()));
                return settings.withSchema(
                        edit.apply(alteration, types, clock.nextMicros()).toRule(types));
            });
        }
        ContainerDefinition after = stored.container().definition();
        boolean same =
                after.settings().equals(before.settings()) && after.fields().equals(before.fields());
        return same ? Result.NOTHING : changed(Change.UPDATED, table.keyspace(), table.name());
    }

    /** Gives a container without a schema the columns of fields that no item has yet. */
    private static void declareFields(StoredTable stored, Definition.Alteration alteration, UserTypes types) {
        if (!(alteration instanceof Definition.AddMembers add)) {
            throw unsupported("dropping or renaming a column of a container that another API made");
        }
        Map<String, FieldKind> fields = new LinkedHashMap<>();
        for (Definition.Member member : add.members()) {
            Column column = ColumnRules.column(member, member.name(), types);
            require(!column.isStatic(), "A container that another API made has no static columns");
            if (stored.table().columns().named(column.name()) == null) {
                fields.put(column.name(), SchemalessMapping.kindOf(column.type()));
            } else {
                require(add.lenient(), "The column %s already exists", column);
            }
        }
        require(
                stored.container().definition().fields().size() + fields.size() <= ContainerDefinition.MAX_FIELDS,
                "The container has as many columns as it can");
        fields.forEach(stored.container()::declareField);
    }
}
