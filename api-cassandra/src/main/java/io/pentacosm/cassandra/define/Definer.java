package io.pentacosm.cassandra.define;

import static io.pentacosm.cassandra.error.CqlException.invalid;
import static io.pentacosm.cassandra.error.CqlException.require;

import io.pentacosm.cassandra.catalog.Schemas;
import io.pentacosm.cassandra.catalog.SystemTables;
import io.pentacosm.cassandra.error.CqlException;
import io.pentacosm.cassandra.plan.Result;
import io.pentacosm.cassandra.syntax.Definition;
import io.pentacosm.cassandra.write.WriteClock;
import io.pentacosm.core.Account;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Runs the statements that change the schema. What each rests on is checked within its edit of the catalog. */
public final class Definer {
    private static final Pattern NAME = Pattern.compile("\\w+");

    private final KeyspaceDefinitions keyspaces;
    private final TableDefinitions tables;
    private final TypeDefinitions types;
    private final IndexDefinitions indexes;

    public Definer(Account account, Schemas schemas, WriteClock clock) {
        keyspaces = new KeyspaceDefinitions(account);
        tables = new TableDefinitions(account, schemas, clock);
        types = new TypeDefinitions(account, schemas);
        indexes = new IndexDefinitions(schemas);
    }

    /** {@code current} is the keyspace that the connection uses. */
    public Result run(Definition definition, @Nullable String current) {
        if (definition instanceof Definition.OfIndex index) {
            return indexes.run(index, current);
        }
        if (definition instanceof Definition.OfKeyspace keyspace) {
            return keyspaces.run(keyspace);
        }
        return definition instanceof Definition.OfTable table
                ? tables.run(table, current)
                : types.run((Definition.OfType) definition, current);
    }

    static String checkName(String kind, String name, int maxLength) {
        if (name.length() > maxLength || !NAME.matcher(name).matches()) {
            String problem = "The name of the %s must be 1 to %d letters, digits or underscores, unlike %s"
                    .formatted(kind, maxLength, name);
            throw kind.equals("keyspace") ? invalid(problem) : CqlException.configuration(problem);
        }
        return name;
    }

    static String changeable(String keyspace) {
        if (SystemTables.isSystem(keyspace)) {
            throw CqlException.unauthorized("The keyspace " + keyspace + " cannot be changed");
        }
        return keyspace;
    }

    /** The answer to IF EXISTS or IF NOT EXISTS; without it, a refusal. */
    static Result skip(boolean lenient, String problem) {
        require(lenient, "%s", problem);
        return Result.NOTHING;
    }
}
