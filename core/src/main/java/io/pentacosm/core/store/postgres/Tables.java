package io.pentacosm.core.store.postgres;

import com.google.common.base.Ascii;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;

/**
 * The store's two tables, in the connection's current schema. {@code pentacosm_kv} has every key. {@code
 * pentacosm_head} has a row for each shard, which a commit locks, so that a shard's commits happen one at a time.
 *
 * @param distributed whether Citus spreads them over its workers
 * @param channel where the servers that share them notify each other
 */
record Tables(boolean distributed, String channel) {
    /** Keeps servers that start together from creating the tables at once. Any constant would do. */
    private static final long SET_UP_LOCK = 0x50454e5441434f53L;

    private static final String CREATE_KV = """
            CREATE TABLE pentacosm_kv (shard bigint, k bytea, v bytea NOT NULL, PRIMARY KEY (shard, k))
            WITH (fillfactor = 90, autovacuum_vacuum_scale_factor = 0.05)""";
    private static final String CREATE_HEAD = """
            CREATE TABLE pentacosm_head (shard bigint PRIMARY KEY, seq bigint NOT NULL, receipts bytea NOT NULL)
            WITH (fillfactor = 20)""";
    private static final String DISTRIBUTE = """
            SELECT create_distributed_table(?::regclass, 'shard', colocate_with => ?)
            WHERE NOT EXISTS (SELECT FROM pg_dist_partition WHERE logicalrelid = ?::regclass AND partmethod = 'h')""";
    private static final String FORBIDDEN = """
            SELECT name FROM unnest(ARRAY['pentacosm_kv', 'pentacosm_head']) AS name,
            unnest(ARRAY['SELECT', 'INSERT', 'UPDATE', 'DELETE']) AS action WHERE NOT has_table_privilege(name, action)""";

    /** Creates what is missing, even a schema that the URL names. Once the tables are there, this needs no privilege beyond using them. */
    static Tables setUp(Connection connection, @Nullable String schema) throws SQLException {
        List<String> found = new ArrayList<>();
        new Script()
                .execute("BEGIN ISOLATION LEVEL READ COMMITTED")
                .execute("SELECT pg_advisory_xact_lock(?)", SET_UP_LOCK)
                .query(
                        row -> found.add("tables"),
                        "SELECT FROM pg_tables WHERE schemaname = current_schema() AND tablename = 'pentacosm_head'")
                .query(row -> found.add("citus"), "SELECT FROM pg_extension WHERE extname = 'citus'")
                .query(row -> found.add("schema"), "SELECT WHERE current_schema() IS NOT NULL")
                .run(connection);
        if (!found.contains("schema") && schema != null) {
            // The name is on the search path without quotes, so PostgreSQL looks for it in lower case.
            String name = connection.unwrap(PGConnection.class).escapeIdentifier(Ascii.toLowerCase(schema));
            new Script().execute("CREATE SCHEMA " + name).run(connection);
        }
        if (!found.contains("tables")) {
            new Script().execute(CREATE_KV).execute(CREATE_HEAD).run(connection);
        }
        requirePrivileges(connection);
        if (found.contains("citus")) {
            new Script()
                    .execute(DISTRIBUTE, "pentacosm_kv", "none", "pentacosm_kv")
                    .execute(DISTRIBUTE, "pentacosm_head", "pentacosm_kv", "pentacosm_head")
                    .run(connection);
        }
        StringBuilder channel = new StringBuilder("pentacosm_");
        new Script()
                .query(row -> channel.append(row.getString(1)), "SELECT md5(current_schema())")
                .execute("COMMIT")
                .run(connection);
        return new Tables(found.contains("citus"), channel.toString());
    }

    /** Later on, a refusal would pass for a store that is away. */
    private static void requirePrivileges(Connection connection) throws SQLException {
        Script.RowReader refuse = row -> {
            throw new SQLException("the user may not read and write " + row.getString(1));
        };
        new Script().query(refuse, FORBIDDEN).run(connection);
    }

    /** What each connection is told first. */
    String sessionSettings() {
        // Every statement is meant to walk the primary key. Left to choose, the planner sorts whole shards.
        String plans = "SET enable_sort = off; SET enable_bitmapscan = off; SET enable_seqscan = off; SET jit = off;";
        // Citus must plan with the shard known, and a snapshot must keep to one connection for each worker.
        String engine = distributed
                ? "SET citus.max_adaptive_executor_pool_size = 1;"
                : "SET plan_cache_mode = force_generic_plan;";
        String durability =
                "SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off';";
        return plans + engine + durability;
    }
}
