package io.pentacosm.cassandra.define;

import static java.util.Objects.requireNonNullElse;

import io.pentacosm.cassandra.catalog.SystemRows;
import io.pentacosm.cassandra.error.CqlException;
import io.pentacosm.cassandra.plan.Result;
import io.pentacosm.cassandra.plan.Result.SchemaChange;
import io.pentacosm.cassandra.plan.Result.SchemaChange.Change;
import io.pentacosm.cassandra.schema.Keyspace;
import io.pentacosm.cassandra.schema.Options;
import io.pentacosm.cassandra.syntax.Definition;
import io.pentacosm.cassandra.syntax.Term;
import io.pentacosm.cassandra.type.NativeType;
import io.pentacosm.cassandra.type.Value;
import io.pentacosm.core.Account;
import io.pentacosm.core.Database;
import io.pentacosm.core.catalog.DatabaseSettings;
import io.pentacosm.core.error.CoreException;
import java.util.Map;
import java.util.function.Consumer;

/** CREATE, ALTER and DROP KEYSPACE. */
record KeyspaceDefinitions(Account account) {
    private static final String STRATEGIES = "org.apache.cassandra.locator.";
    private static final String FACTOR = "replication_factor";

    Result run(Definition.OfKeyspace definition) {
        if (definition instanceof Definition.CreateKeyspace create) {
            return create(create);
        }
        if (definition instanceof Definition.AlterKeyspace alter) {
            return onExisting(
                    alter.name(),
                    alter.lenient(),
                    Change.UPDATED,
                    database -> database.alter(settings -> with(alter.name(), settings, alter.options())));
        }
        Definition.DropKeyspace drop = (Definition.DropKeyspace) definition;
        return onExisting(drop.name(), drop.lenient(), Change.DROPPED, Database::drop);
    }

    private Result create(Definition.CreateKeyspace create) {
        String name = Definer.checkName("keyspace", Definer.changeable(create.name()), 48);
        try {
            account.createDatabase(name, with(name, DatabaseSettings.defaults(), create.options()));
            return changed(Change.CREATED, name);
        } catch (CoreException failure) {
            if (failure.kind() != CoreException.Kind.ALREADY_EXISTS) {
                throw failure;
            }
            if (!create.lenient()) {
                throw CqlException.keyspaceExists(name);
            }
            return Result.NOTHING;
        }
    }

    private Result onExisting(String name, boolean lenient, Change change, Consumer<Database> action) {
        Database database = account.findDatabase(Definer.changeable(name));
        if (database == null) {
            return Definer.skip(lenient, "Keyspace " + name + " does not exist");
        }
        action.accept(database);
        return changed(change, name);
    }

    private static Result changed(Change change, String name) {
        return new SchemaChange(change, SchemaChange.Target.KEYSPACE, name, "");
    }

    private static DatabaseSettings with(String name, DatabaseSettings settings, Map<String, Term> given) {
        Options options = new Options(given);
        options.allowOnly(option ->
                option.equals("replication") || option.equals("durable_writes") || Options.isThroughput(option));
        Keyspace old = Keyspace.of(name, settings);
        return new Keyspace(
                        name,
                        options.map("replication")
                                .map(KeyspaceDefinitions::replication)
                                .orElse(old.replication()),
                        options.value("durable_writes", NativeType.BOOLEAN)
                                .map(Value::asBoolean)
                                .orElse(old.durableWrites()),
                        old.types(),
                        options.throughput().orElse(old.throughput()))
                .storeIn(settings);
    }

    /** Drivers parse this to place replicas, so it must be well-formed even though the server ignores it. */
    private static Map<String, String> replication(Map<String, String> given) {
        String strategy = requireNonNullElse(given.remove("class"), "").replace(STRATEGIES, "");
        boolean simple = strategy.equals("SimpleStrategy");
        if (!simple && !strategy.equals("NetworkTopologyStrategy")) {
            throw CqlException.configuration("The replication class must be SimpleStrategy or NetworkTopologyStrategy");
        }
        given.forEach((key, factor) -> {
            if (!factor.matches("\\d{1,4}") || (simple && !key.equals(FACTOR))) {
                throw CqlException.configuration("Invalid replication option '" + key + "': " + factor);
            }
        });
        if (given.isEmpty()) {
            given.put(FACTOR, "1");
        }
        if (!simple && given.containsKey(FACTOR)) {
            given.putIfAbsent(SystemRows.DATA_CENTER, given.remove(FACTOR));
        }
        given.put("class", STRATEGIES + strategy);
        return given;
    }
}
