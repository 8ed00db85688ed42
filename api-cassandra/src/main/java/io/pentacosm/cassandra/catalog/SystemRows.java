package io.pentacosm.cassandra.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.primitives.Longs;
import io.pentacosm.cassandra.plan.Request;
import io.pentacosm.cassandra.plan.Result;
import io.pentacosm.cassandra.row.Boundary;
import io.pentacosm.cassandra.row.Row;
import io.pentacosm.cassandra.schema.Column;
import io.pentacosm.cassandra.schema.Columns;
import io.pentacosm.cassandra.schema.Index;
import io.pentacosm.cassandra.schema.Keyspace;
import io.pentacosm.cassandra.schema.Table;
import io.pentacosm.cassandra.schema.TableOptions;
import io.pentacosm.cassandra.select.RowCursor;
import io.pentacosm.cassandra.select.RowSource;
import io.pentacosm.cassandra.select.Tokens;
import io.pentacosm.cassandra.storage.FeedQuery;
import io.pentacosm.cassandra.type.CollectionType;
import io.pentacosm.cassandra.type.NativeType;
import io.pentacosm.cassandra.type.UserType;
import io.pentacosm.cassandra.type.Value;
import java.net.InetSocketAddress;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of the system tables, made when they are read. The server shows itself as a cluster of one node. */
public record SystemRows(Schemas schemas, Table table, Executor workers) implements RowSource {
    public static final String CQL_VERSION = "3.4.7";
    public static final String DATA_CENTER = "datacenter1";

    static final String CLUSTER_NAME = "Pentacosm";
    static final String PARTITIONER = "Murmur3Partitioner";

    private static final CollectionType TEXTS = CollectionType.list(NativeType.TEXT);

    private static final class MadeRow implements Row {
        private final Map<String, Value> values = new HashMap<>();

        MadeRow with(String column, Value value) {
            values.put(column, value);
            return this;
        }

        MadeRow with(String column, String text) {
            return with(column, Value.of(text));
        }

        @Override
        public Value value(Column column) {
            return values.getOrDefault(column.name(), Value.NULL);
        }
    }

    @Override
    public CompletableFuture<Result> read(Scan scan, Request request, Function<RowCursor, Result> work) {
        return CompletableFuture.supplyAsync(
                () -> work.apply(new ListCursor(select(scan, request), scan.position())), workers);
    }

    private List<Row> select(Scan scan, Request request) {
        Columns columns = table.columns();
        List<List<Value>> partitions = scan.extent().partitions();
        Comparator<Row> byClustering =
                Comparator.comparing(row -> Boundary.before(columns.clustering(), row.values(columns.clustering())));
        return rows(request)
                .filter(row -> partitions == null || partitions.contains(row.values(columns.partitionKey())))
                .filter(row -> scan.extent().inSlices(row.values(columns.clustering())))
                .sorted(Comparator.<Row>comparingLong(row -> columns.token(row.values(columns.partitionKey())))
                        .thenComparing(scan.reversed() ? byClustering.reversed() : byClustering))
                .toList();
    }

    private Stream<Row> rows(Request request) {
        if (table.name().equals("local")) {
            return Stream.of(local(request.localAddress()));
        }
        Stream<Keyspace> keyspaces = schemas.keyspaces().stream()
                .filter(keyspace -> keyspace.name().equals(SystemTables.VIRTUAL)
                        == table.keyspace().equals(SystemTables.VIRTUAL));
        return switch (table.name()) {
            case "keyspaces" -> keyspaces.map(SystemRows::keyspace);
            case "feedranges" ->
                keyspaces
                        .flatMap(keyspace -> schemas.storedIn(keyspace.name()).stream())
                        .flatMap(owner -> FeedQuery.rangesOf(owner.container()).stream()
                                .map(range -> of(owner.table()).with("range", range)));
            case "types" ->
                keyspaces.flatMap(keyspace -> keyspace.types().all().stream()).map(SystemRows::type);
            case "tables" -> tables(keyspaces).map(SystemRows::table);
            case "columns" ->
                tables(keyspaces)
                        .flatMap(owner -> owner.columns().all().stream().map(column -> column(owner, column)));
            case "dropped_columns" ->
                tables(keyspaces)
                        .flatMap(owner ->
                                owner.columns().dropped().values().stream().map(column -> dropped(owner, column)));
            case "indexes" ->
                tables(keyspaces).flatMap(owner -> owner.indexes().stream().map(index -> index(owner, index)));
            // Despite its name, the first column holds the keyspace. Every index can be queried from the start.
            case "IndexInfo" ->
                tables(keyspaces)
                        .flatMap(owner -> owner.indexes().stream()
                                .map(index -> new MadeRow()
                                        .with("table_name", owner.keyspace())
                                        .with("index_name", index.name())));
            default -> Stream.of();
        };
    }

    private Stream<Table> tables(Stream<Keyspace> keyspaces) {
        return keyspaces.flatMap(keyspace -> schemas.tablesIn(keyspace.name()).stream());
    }

    private Row local(InetSocketAddress address) {
        MadeRow row = new MadeRow()
                .with("key", "local")
                .with("bootstrapped", "COMPLETED")
                .with("cluster_name", CLUSTER_NAME)
                .with("cql_version", CQL_VERSION)
                .with("data_center", DATA_CENTER)
                .with("rack", "rack1")
                .with(
                        "host_id",
                        Value.of(UUID.nameUUIDFromBytes(address.toString().getBytes(UTF_8))))
                .with("native_protocol_version", "4")
                .with("partitioner", "org.apache.cassandra.dht." + PARTITIONER)
                .with("release_version", "5.0.0")
                .with("schema_version", Value.of(UUID.nameUUIDFromBytes(Longs.toByteArray(schemas.version()))))
                .with("tokens", texts(List.of(Long.toString(Long.MAX_VALUE))));
        for (String kind : List.of("rpc", "listen", "broadcast")) {
            row.with(kind + "_address", Value.of(address.getAddress().getAddress()))
                    .with(kind + "_port", Value.ofInt(address.getPort()));
        }
        return row;
    }

    private static Row keyspace(Keyspace keyspace) {
        return new MadeRow()
                .with("keyspace_name", keyspace.name())
                .with("durable_writes", Value.of(keyspace.durableWrites()))
                .with("replication", TableOptions.textMap(keyspace.replication()));
    }

    private static Row type(UserType type) {
        return new MadeRow()
                .with("keyspace_name", type.keyspace())
                .with("type_name", type.name())
                .with("field_names", texts(type.fieldNames()))
                .with("field_types", texts(type.parameters()));
    }

    private static MadeRow of(Table table) {
        return new MadeRow().with("keyspace_name", table.keyspace()).with("table_name", table.name());
    }

    private static Row table(Table table) {
        MadeRow row = of(table)
                .with("id", Value.of(table.id()))
                .with(
                        "flags",
                        texts(table.columns().hasCounters() ? List.of("compound", "counter") : List.of("compound")))
                .with("read_repair_chance", Value.ofDouble(0))
                .with("dclocal_read_repair_chance", Value.ofDouble(0));
        TableOptions.ALL.forEach(
                option -> row.with(option.name(), table.options().get(option.name())));
        return row;
    }

    private static Row column(Table table, Column column) {
        return of(table)
                .with("column_name", column.name())
                .with("column_name_bytes", column.name())
                .with(
                        "clustering_order",
                        column.kind() != Column.Kind.CLUSTERING ? "none" : column.descending() ? "desc" : "asc")
                .with("kind", Ascii.toLowerCase(column.kind().name()))
                .with("position", Value.ofInt(column.position()))
                .with("type", column.type().toString());
    }

    private static Row dropped(Table table, Columns.Dropped column) {
        return of(table)
                .with("column_name", column.field())
                .with("dropped_time", Value.ofLong(column.micros() / 1000))
                .with("kind", column.isStatic() ? "static" : "regular")
                .with("type", column.type());
    }

    private static Row index(Table table, Index index) {
        Map<String, String> options = new HashMap<>(index.options());
        options.put("target", index.target());
        if (index.isStorageAttached()) {
            options.put("class_name", index.className());
        }
        return of(table)
                .with("index_name", index.name())
                .with("kind", index.isStorageAttached() ? "CUSTOM" : "COMPOSITES")
                .with("options", TableOptions.textMap(options));
    }

    private static Value texts(List<?> items) {
        return TEXTS.join(items.stream().map(item -> Value.of(item.toString())).toList());
    }

    private static final class ListCursor implements RowCursor {
        private final List<Row> rows;
        private int index;

        ListCursor(List<Row> rows, Value position) {
            this.rows = rows;
            this.index = position.isNull() ? 0 : Tokens.count(position);
        }

        @Override
        public @Nullable Row next() {
            return index < rows.size() ? rows.get(index++) : null;
        }

        @Override
        public Value position() {
            return index < rows.size() ? Value.ofInt(index) : Value.NULL;
        }
    }
}
