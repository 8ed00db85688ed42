package io.pentacosm.gateway.cassandra;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.datastax.oss.driver.api.core.CqlIdentifier;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.servererrors.InvalidQueryException;
import com.datastax.oss.driver.api.core.type.codec.CodecNotFoundException;
import io.pentacosm.gateway.matrix.ApiClient;
import io.pentacosm.gateway.matrix.Document;
import io.pentacosm.gateway.matrix.Refusal;
import io.pentacosm.gateway.matrix.View;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** One table. A document's address is its primary key, and it has no field for a null column. */
final class CassandraView implements View {
    private final CqlSession session;
    private final String table;
    private final List<String> key;
    private final Map<String, String> types = new HashMap<>();

    CassandraView(CqlSession session, ApiClient.Place place) {
        this.session = session;
        this.table = quote(place.database()) + "." + quote(place.container());
        List<Row> columns = session.execute(
                        "SELECT * FROM system_schema.columns WHERE keyspace_name = ? AND table_name = ?",
                        place.database(),
                        place.container())
                .all();
        columns.forEach(column -> types.put(column.getString("column_name"), column.getString("type")));
        this.key = columns.stream()
                .filter(column -> column.getInt("position") >= 0)
                .sorted(Comparator.<Row, Boolean>comparing(column -> "clustering".equals(column.getString("kind")))
                        .thenComparing(column -> column.getInt("position")))
                .map(column -> column.getString("column_name"))
                .toList();
    }

    static String quote(String name) {
        return CqlIdentifier.fromInternal(name).asCql(false);
    }

    @Override
    public Document plain(String text) {
        List<Object> address = key.stream()
                .<Object>map(column -> switch (types.get(column)) {
                    case "uuid" -> UUID.nameUUIDFromBytes(text.getBytes(UTF_8));
                    case "blob" -> ByteBuffer.wrap(text.getBytes(UTF_8));
                    case "int" -> text.hashCode();
                    case "bigint" -> (long) text.hashCode();
                    case "timestamp" -> Instant.ofEpochMilli(text.hashCode());
                    default -> text;
                })
                .toList();
        return new Document(address, Map.of());
    }

    @Override
    public void insert(Document document) {
        List<String> names =
                Stream.concat(key.stream(), document.fields().keySet().stream()).toList();
        List<Object> values = Stream.concat(document.address().stream(), document.fields().values().stream())
                .toList();
        try {
            BoundStatement insert = session.prepare("INSERT INTO %s (%s) VALUES (%s)"
                            .formatted(
                                    table,
                                    names.stream().map(CassandraView::quote).collect(joining(", ")),
                                    String.join(", ", Collections.nCopies(names.size(), "?"))))
                    .bind();
            for (int i = 0; i < names.size(); i++) {
                insert = insert.setBytesUnsafe(i, encode(insert, i, names.get(i), values.get(i)));
            }
            session.execute(insert);
        } catch (InvalidQueryException refused) {
            throw new Refusal(refused);
        }
    }

    private static ByteBuffer encode(BoundStatement statement, int index, String name, Object value) {
        try {
            return value == null
                    ? null
                    : statement
                            .codecRegistry()
                            .codecFor(statement.getType(index), value)
                            .encode(value, statement.protocolVersion());
        } catch (CodecNotFoundException | IllegalArgumentException otherType) {
            throw new Refusal(new IllegalArgumentException("The column " + name + " has another type", otherType));
        }
    }

    @Override
    public Optional<Document> read(List<Object> address) {
        return documents(session.prepare("SELECT * FROM " + table + whereKey()).bind(address.toArray())).stream()
                .findFirst();
    }

    @Override
    public List<Document> scan() {
        return documents(session.prepare("SELECT * FROM " + table).bind());
    }

    @Override
    public Optional<List<Document>> filter(String field, Object value) {
        if (types.getOrDefault(field, "").matches("(list|set|map)<.*")) {
            return Optional.empty();
        }
        return Optional.of(
                documents(session.prepare("SELECT * FROM " + table + " WHERE " + quote(field) + " = ? ALLOW FILTERING")
                        .bind(value)));
    }

    @Override
    public void writeBack(Document document) {
        insert(document);
    }

    @Override
    public void delete(List<Object> address) {
        session.execute(session.prepare("DELETE FROM " + table + whereKey()).bind(address.toArray()));
    }

    private String whereKey() {
        return key.stream().map(column -> quote(column) + " = ?").collect(joining(" AND ", " WHERE ", ""));
    }

    private List<Document> documents(BoundStatement query) {
        return session.execute(query.setPageSize(2)).all().stream()
                .map(this::document)
                .toList();
    }

    private Document document(Row row) {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (int i = 0; i < row.size(); i++) {
            if (!row.isNull(i)) {
                fields.put(row.getColumnDefinitions().get(i).getName().asInternal(), row.getObject(i));
            }
        }
        return new Document(key.stream().map(fields::remove).toList(), fields);
    }
}
