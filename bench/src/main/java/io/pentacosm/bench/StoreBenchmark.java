package io.pentacosm.bench;

import com.google.common.util.concurrent.Uninterruptibles;
import io.pentacosm.bench.client.RestWorkloads;
import io.pentacosm.bench.client.Workloads;
import io.pentacosm.core.store.postgres.PostgresUrl;
import io.pentacosm.gateway.server.Api;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.IntConsumer;
import javax.sql.DataSource;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What a gateway costs on top of PostgreSQL, and how often a point read goes there. */
@Command(
        name = "store",
        mixinStandardHelpOptions = true,
        showDefaultValues = true,
        description = "Compares a gateway on PostgreSQL with bare JDBC that writes the same rows.")
final class StoreBenchmark implements Callable<Integer> {
    private static final int WRITERS = 32;
    private static final Duration TIME_LIMIT = Duration.ofMinutes(5);

    /** How long an idle connection may keep its counts to itself. */
    private static final Duration STATISTICS_DELAY = Duration.ofSeconds(11);

    @Option(names = "--url", required = true, description = "A database in which schemas may be created and dropped.")
    private String url = "";

    @Parameters(description = "The APIs to write through.")
    private List<Api> apis = List.of(Api.MONGO, Api.CASSANDRA, Api.TABLE, Api.NOSQL);

    @Option(names = "--items", description = "How many items to insert. The second half is measured.")
    private int items = 200_000;

    @Override
    public Integer call() throws IOException, SQLException {
        System.out.println(
                "| API | Rows per insert | Gateway inserts/s | JDBC commits/s | Ratio | Statements per point read |\n|---|--:|--:|--:|--:|--:|");
        for (Api api : apis) {
            compareInNewSchema(api.title(), target -> Workloads.open(api, target));
            if (api == Api.NOSQL) {
                compareInNewSchema("NoSQL, plain HTTP", target -> new RestWorkloads(target, WRITERS));
            }
        }
        return 0;
    }

    private void compareInNewSchema(String title, Function<Target, Workloads> client) throws IOException, SQLException {
        String schema = "bench_" + UUID.randomUUID().toString().replace("-", "");
        String store = url + (url.contains("?") ? "&" : "?") + "currentSchema=" + schema;
        DataSource database = PostgresUrl.parse(store).dataSource();
        try (Connection connection = database.getConnection();
                Statement statement = connection.createStatement()) {
            try {
                compare(title, client, store, database);
            } finally {
                statement.execute("DROP SCHEMA IF EXISTS " + schema + " CASCADE");
            }
        }
    }

    private void compare(String title, Function<Target, Workloads> client, String store, DataSource database)
            throws IOException, SQLException {
        double gatewayRate;
        double perRead;
        try (Target target = Target.pentacosm("--store", store);
                Workloads workloads = client.apply(target)) {
            gatewayRate = rateOf(workloads::insert);
            perRead = transactionsPerRead(workloads, database);
        }
        try (BareWriter bare = new BareWriter(database, WRITERS)) {
            double bareRate = rateOf(bare::commit);
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %.1f | %.0f | %.0f | %.2f | %.2f |%n",
                    title,
                    bare.rowsPerItem(),
                    gatewayRate,
                    bareRate,
                    gatewayRate / bareRate,
                    perRead);
        }
    }

    /** Outside a snapshot each statement is a transaction, which PostgreSQL counts. Heartbeats add a few a second. */
    private double transactionsPerRead(Workloads workloads, DataSource database) throws SQLException {
        IntConsumer read = workloads.others(items).stream()
                .filter(workload -> workload.name().equals("read"))
                .findFirst()
                .orElseThrow()
                .operation();
        long before = transactions(database);
        long reads = new Load(WRITERS, () -> 0).run(read, items, TIME_LIMIT).calls();
        return (double) (transactions(database) - before) / reads;
    }

    private static long transactions(DataSource database) throws SQLException {
        Uninterruptibles.sleepUninterruptibly(STATISTICS_DELAY);
        try (Connection connection = database.getConnection();
                Statement statement = connection.createStatement();
                ResultSet count = statement.executeQuery(
                        "SELECT xact_commit + xact_rollback FROM pg_stat_database WHERE datname = current_database()")) {
            return count.next() ? count.getLong(1) : 0;
        }
    }

    private double rateOf(IntConsumer write) {
        Load load = new Load(WRITERS, () -> 0);
        int half = items / 2;
        Items.expect(load.run(write, half, TIME_LIMIT).calls(), half);
        return load.run(item -> write.accept(half + item), items - half, TIME_LIMIT)
                .perSecond();
    }
}
