package io.pentacosm.gateway.cassandra;

import static java.util.stream.Collectors.joining;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.data.CqlDuration;
import com.google.common.collect.ImmutableMap;
import com.google.common.net.InetAddresses;
import io.pentacosm.gateway.matrix.ApiClient;
import io.pentacosm.gateway.matrix.Awkward;
import io.pentacosm.gateway.matrix.Document;
import io.pentacosm.gateway.matrix.View;
import io.pentacosm.gateway.server.Endpoints;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;

/** The Cassandra API through the Java driver. */
public final class CassandraMatrixClient implements ApiClient {
    private static final String KEYSPACE = "matrixcql";

    private record Layout(String key, List<Arbitrary<?>> address, boolean hasId) {}

    private static final Arbitrary<String> TEXT_KEYS = Awkward.keys().filter(key -> !key.isEmpty());
    private static final Arbitrary<UUID> UUIDS =
            Combinators.combine(Arbitraries.longs(), Arbitraries.longs()).as(UUID::new);
    private static final Arbitrary<Instant> INSTANTS =
            Arbitraries.longs().between(-1_000_000_000_000L, 4_000_000_000_000L).map(Instant::ofEpochMilli);
    private static final Arbitrary<ByteBuffer> BLOBS =
            Arbitraries.bytes().array(byte[].class).ofMaxSize(5).map(ByteBuffer::wrap);

    private static final Map<String, Layout> LAYOUTS = ImmutableMap.of(
            "compound", new Layout("k text, c text, PRIMARY KEY (k, c)", List.of(TEXT_KEYS, Awkward.keys()), false),
            "simple", new Layout("id uuid PRIMARY KEY", List.of(UUIDS), true),
            "composite",
                    new Layout(
                            "k text, n bigint, id text, at timestamp, PRIMARY KEY ((k, n), id, at)",
                            List.of(Awkward.keys(), Arbitraries.longs(), Awkward.keys(), INSTANTS),
                            true),
            "binary",
                    new Layout(
                            "k blob, c int, PRIMARY KEY (k, c)",
                            List.of(BLOBS.filter(ByteBuffer::hasRemaining), Arbitraries.integers()),
                            false));

    /** A column of each type, and text columns under the names that other APIs reserve. */
    private static final Map<String, Arbitrary<?>> COLUMNS = columns();

    private final CqlSession session;

    public CassandraMatrixClient(Endpoints endpoints) {
        session = Sessions.open(endpoints);
    }

    private static Map<String, Arbitrary<?>> columns() {
        Map<String, Arbitrary<?>> columns = new LinkedHashMap<>();
        columns.put("ascii ascii", Arbitraries.strings().alpha().ofMaxLength(4));
        columns.put("bigint bigint", Arbitraries.longs());
        columns.put("blob blob", BLOBS);
        columns.put("boolean boolean", Arbitraries.of(true, false));
        columns.put("date date", Arbitraries.longs().between(-100_000, 100_000).map(LocalDate::ofEpochDay));
        columns.put(
                "decimal decimal",
                Arbitraries.of("0", "1.10", "-1E+3", "0.1234567890123456789012345678901234567890")
                        .map(BigDecimal::new));
        columns.put("double double", Arbitraries.of(0.0, -0.0, 1.0, 0.1, 1e300, Double.NaN, Double.NEGATIVE_INFINITY));
        columns.put("duration duration", Arbitraries.of("1y2mo3d4h5ns", "-90m").map(CqlDuration::from));
        columns.put("float float", Arbitraries.of(1.1f, -0.0f, 3f, Float.MAX_VALUE, Float.NaN));
        columns.put("inet inet", Arbitraries.of("10.0.0.1", "::1").map(InetAddresses::forString));
        columns.put("int int", Arbitraries.integers());
        columns.put("smallint smallint", Arbitraries.shorts());
        columns.put(
                "time time", Arbitraries.longs().between(0, 86_399_999_999_999L).map(LocalTime::ofNanoOfDay));
        columns.put("timestamp timestamp", INSTANTS);
        columns.put("timeuuid timeuuid", Arbitraries.just(UUID.fromString("50554d6e-29bb-11e5-b345-feff819cdc9f")));
        columns.put("tinyint tinyint", Arbitraries.bytes());
        columns.put("uuid uuid", UUIDS);
        columns.put(
                "varint varint",
                Arbitraries.of("7", "-9223372036854775809", "1" + "3".repeat(50))
                        .map(BigInteger::new));
        columns.put(
                "longs list<bigint>", Arbitraries.longs().list().ofMinSize(1).ofMaxSize(3));
        columns.put("texts set<text>", Awkward.texts().set().ofMinSize(1).ofMaxSize(3));
        columns.put(
                "times map<text,timestamp>",
                Arbitraries.maps(Awkward.fieldNames(), INSTANTS).ofMinSize(1).ofMaxSize(3));
        columns.put(
                "nested frozen<map<int,list<blob>>>",
                Arbitraries.maps(Arbitraries.integers(), BLOBS.list().ofMaxSize(2))
                        .ofMaxSize(2));
        for (String name : List.of(
                "id",
                "_id",
                "_etag",
                "_rest",
                "label",
                "PartitionKey",
                "Timestamp",
                "~id",
                "a.b",
                "$a",
                "a\"b",
                "日本語")) {
            columns.put(name + " text", Awkward.texts());
        }
        return columns;
    }

    private static Stream<String> columnsOf(String layout) {
        return COLUMNS.keySet().stream()
                .filter(column ->
                        !(LAYOUTS.get(layout).hasId() && nameOf(column).equals("id")));
    }

    private static String nameOf(String column) {
        return column.substring(0, column.indexOf(' '));
    }

    @Override
    public List<String> layouts() {
        return List.copyOf(LAYOUTS.keySet());
    }

    @Override
    public Place create(String name, String layout) {
        String columns = columnsOf(layout)
                .map(column -> CassandraView.quote(nameOf(column)) + column.substring(column.indexOf(' ')))
                .collect(joining(", "));
        session.execute("CREATE KEYSPACE IF NOT EXISTS " + KEYSPACE);
        session.execute("CREATE TABLE %s.%s (tag text, note text, %s, %s)"
                .formatted(KEYSPACE, name, columns, LAYOUTS.get(layout).key()));
        return new Place(KEYSPACE, name);
    }

    @Override
    public Arbitrary<Document> documents(String layout) {
        Arbitrary<List<Object>> addresses = Combinators.combine(LAYOUTS.get(layout).address().stream()
                        .map(Arbitrary::asGeneric)
                        .toList())
                .as(parts -> parts);
        Arbitrary<Map.Entry<String, Object>> field = Arbitraries.of(
                        columnsOf(layout).toList())
                .flatMap(column -> COLUMNS.get(column).map(value -> Map.entry(nameOf(column), value)));
        return Combinators.combine(addresses, field.list().ofMaxSize(10))
                .as((address, fields) -> new Document(
                        address,
                        ImmutableMap.<String, Object>builder().putAll(fields).buildKeepingLast()));
    }

    @Override
    public View open(Place place) {
        return new CassandraView(session, place);
    }

    @Override
    public boolean keepsFieldOrder() {
        return false;
    }

    @Override
    public boolean matches(Object shown, Object wanted) {
        return (shown instanceof BigDecimal left && wanted instanceof BigDecimal right)
                ? left.compareTo(right) == 0
                : wanted.equals(shown);
    }

    @Override
    public void close() {
        session.close();
    }
}
