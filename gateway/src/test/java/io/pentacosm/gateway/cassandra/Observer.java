package io.pentacosm.gateway.cassandra;

import static java.util.stream.Collectors.joining;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.config.DefaultDriverOption;
import com.datastax.oss.driver.api.core.cql.ColumnDefinitions;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.ResultSet;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.data.GettableByIndex;
import com.datastax.oss.driver.api.core.servererrors.CoordinatorException;
import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Uninterruptibles;
import io.pentacosm.gateway.server.Endpoints;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sends statements to one server through the Java driver, and puts all that a client can observe of each answer into lines. */
final class Observer implements AutoCloseable {
    static final String IN_PAGES = "in pages:";

    /** A statement that starts so is prepared instead of run. */
    private static final String PREPARE = "PREPARE ";

    private final CqlSession session;
    private String lastMessage = "";
    private boolean buildingIndex;

    /** The server times the writes, so that they have one order with the conditional ones. Results are not paged unless asked. */
    Observer(Endpoints endpoints) {
        session = Sessions.open(
                endpoints,
                settings -> settings.withString(
                                DefaultDriverOption.TIMESTAMP_GENERATOR_CLASS, "ServerSideTimestampGenerator")
                        .withInt(DefaultDriverOption.REQUEST_PAGE_SIZE, 0)
                        .withBoolean(DefaultDriverOption.REQUEST_LOG_WARNINGS, false));
    }

    void useNewKeyspace(String name) {
        session.execute("DROP KEYSPACE IF EXISTS " + name);
        session.execute(
                "CREATE KEYSPACE " + name + " WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}");
        session.execute("USE " + name);
        buildingIndex = false;
    }

    /** The columns and rows, or the kind of error. A query is also read in pages of the given size, which is noted only if it differs. */
    List<String> observe(String statement, int pageSize) {
        lastMessage = "";
        buildingIndex |= statement.startsWith("CREATE") && statement.contains(" INDEX ");
        if (statement.startsWith(PREPARE)) {
            return orError(() -> prepare(statement.substring(PREPARE.length())));
        }
        List<String> whole = run(SimpleStatement.newInstance(statement));
        // Cassandra fails reads of an index until it has built it in the background.
        for (int retries = 0;
                whole.equals(List.of("ReadFailureException")) && buildingIndex && retries < 100;
                retries++) {
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(100));
            whole = run(SimpleStatement.newInstance(statement));
        }
        if (!statement.startsWith("SELECT") && !statement.startsWith("DESC")) {
            return whole;
        }
        List<String> paged = run(SimpleStatement.newInstance(statement).setPageSize(pageSize));
        return paged.equals(whole)
                ? whole
                : Stream.of(whole, List.of(IN_PAGES), paged)
                        .flatMap(List::stream)
                        .toList();
    }

    /** The wording of the last error, which helps to read a difference but is not compared. */
    String lastMessage() {
        return lastMessage;
    }

    private List<String> run(SimpleStatement statement) {
        return orError(() -> {
            ResultSet result = session.execute(statement);
            List<String> lines = new ArrayList<>();
            if (result.getColumnDefinitions().size() > 0) {
                lines.add(columns(result.getColumnDefinitions()));
            }
            result.forEach(row -> lines.addAll(parts(row, " | ").lines().toList()));
            return lines;
        });
    }

    private List<String> prepare(String statement) {
        PreparedStatement prepared = session.prepare(statement);
        return List.of(
                "markers: " + columns(prepared.getVariableDefinitions()),
                "routed by: " + prepared.getPartitionKeyIndices(),
                "result: " + columns(prepared.getResultSetDefinitions()));
    }

    private List<String> orError(Supplier<List<String>> request) {
        try {
            return request.get().stream().map(String::stripTrailing).toList();
        } catch (CoordinatorException refusal) {
            lastMessage = refusal.getMessage();
            // The driver has one class for each of the protocol's error codes.
            return List.of(refusal.getClass().getSimpleName());
        }
    }

    private static String columns(ColumnDefinitions columns) {
        return IntStream.range(0, columns.size())
                .mapToObj(i -> columns.get(i).getName().asInternal() + " "
                        + columns.get(i).getType().asCql(false, true))
                .collect(joining(" | "));
    }

    private static String parts(GettableByIndex values, String separator) {
        return IntStream.range(0, values.size()).mapToObj(i -> part(values, i)).collect(joining(separator));
    }

    private static String part(GettableByIndex values, int index) {
        ByteBuffer bytes = values.getBytesUnsafe(index);
        if (bytes == null || !bytes.hasRemaining()) {
            return bytes == null ? "null" : "empty";
        }
        return show(values.getObject(index));
    }

    private static String show(Object value) {
        if (value instanceof ByteBuffer bytes) {
            byte[] copy = new byte[bytes.remaining()];
            bytes.duplicate().get(copy);
            return "0x" + HexFormat.of().formatHex(copy);
        }
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(entry -> show(entry.getKey()) + ": " + show(entry.getValue()))
                    .collect(joining(", ", "{", "}"));
        }
        if (value instanceof Iterable<?> elements) {
            return Lists.newArrayList(elements).stream().map(Observer::show).collect(joining(", ", "[", "]"));
        }
        if (value instanceof GettableByIndex fields) {
            return "(" + parts(fields, ", ") + ")";
        }
        return value instanceof String text ? "'" + text.replace("\0", "\\0") + "'" : String.valueOf(value);
    }

    @Override
    public void close() {
        session.close();
    }
}
