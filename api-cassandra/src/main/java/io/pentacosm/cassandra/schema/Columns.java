package io.pentacosm.cassandra.schema;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import io.pentacosm.cassandra.type.NativeType;
import io.pentacosm.cassandra.type.Value;
import io.pentacosm.core.placement.Murmur3Token;
import io.pentacosm.core.rule.Rule;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonInt64;
import org.bson.BsonString;
import org.jspecify.annotations.Nullable;

/** A table's columns: all that core needs to hold every API's writes to their types. */
public final class Columns {
    /** The language under which core knows a CQL schema. */
    public static final String LANGUAGE = "cql";

    /** What was written to a dropped column up to that time stays gone, even if the column is added again. */
    public record Dropped(String field, String type, boolean isStatic, long micros) {}

    private final List<Column> all;
    private final List<Column> partitionKey;
    private final List<Column> clustering;
    private final Map<String, Column> byName;
    private final Map<String, Column> byField;
    private final Map<String, Dropped> dropped;
    private final boolean hasStatics;
    private final boolean hasCounters;

    public Columns(List<Column> columns, Collection<Dropped> dropped) {
        this.all = columns.stream().sorted(Column.SELECT_ORDER).toList();
        this.partitionKey = ofKind(Column.Kind.PARTITION_KEY);
        this.clustering = ofKind(Column.Kind.CLUSTERING);
        this.byName = Maps.uniqueIndex(all, Column::name);
        this.byField =
                all.stream().collect(Collectors.toMap(Column::field, column -> column, (first, second) -> first));
        this.dropped = Maps.uniqueIndex(dropped, Dropped::field);
        this.hasStatics = all.stream().anyMatch(Column::isStatic);
        this.hasCounters = all.stream().anyMatch(column -> column.type() == NativeType.COUNTER);
    }

    /** In the order of {@code SELECT *}. */
    public List<Column> all() {
        return all;
    }

    public List<Column> ofKind(Column.Kind kind) {
        return all.stream().filter(column -> column.kind() == kind).toList();
    }

    public List<Column> partitionKey() {
        return partitionKey;
    }

    public List<Column> clustering() {
        return clustering;
    }

    public List<Column> primaryKey() {
        return all.subList(0, partitionKey.size() + clustering.size());
    }

    public @Nullable Column named(String name) {
        return byName.get(name);
    }

    public @Nullable Column inField(String field) {
        return byField.get(field);
    }

    public Map<String, Dropped> dropped() {
        return dropped;
    }

    public boolean hasStatics() {
        return hasStatics;
    }

    public boolean hasCounters() {
        return hasCounters;
    }

    /** The bytes that drivers hash to route a request. */
    public byte[] routingKey(List<Value> partition) {
        if (partition.size() == 1) {
            return partition.get(0).bytes();
        }
        ByteArrayDataOutput key = ByteStreams.newDataOutput();
        for (Value part : partition) {
            key.writeShort(part.length());
            key.write(part.bytes());
            key.writeByte(0);
        }
        return key.toByteArray();
    }

    public long token(List<Value> partition) {
        return Murmur3Token.of(routingKey(partition));
    }

    /** The description that core stores. It holds a copy of each user type that it needs. */
    public Rule toRule(UserTypes types) {
        return new Rule(
                LANGUAGE,
                new BsonDocument("columns", Stored.array(all, Columns::encode))
                        .append("dropped", Stored.array(dropped.values(), Columns::encode))
                        .append("types", UserTypes.encode(types.usedBy(Lists.transform(all, Column::type)))));
    }

    private static BsonDocument encode(Column column) {
        return new BsonDocument("name", new BsonString(column.name()))
                .append("field", new BsonString(column.field()))
                .append("type", new BsonString(column.type().toString()))
                .append("kind", new BsonString(column.kind().name()))
                .append("position", new BsonInt32(column.position()))
                .append("descending", BsonBoolean.valueOf(column.descending()));
    }

    private static BsonDocument encode(Dropped column) {
        return new BsonDocument("field", new BsonString(column.field()))
                .append("type", new BsonString(column.type()))
                .append("static", BsonBoolean.valueOf(column.isStatic()))
                .append("micros", new BsonInt64(column.micros()));
    }

    /** The user types that a stored table uses. */
    public static UserTypes typesIn(String keyspace, BsonDocument source) {
        return UserTypes.decode(keyspace, source.getArray("types"));
    }

    public static Columns of(String keyspace, BsonDocument source) {
        UserTypes types = typesIn(keyspace, source);
        return new Columns(
                Lists.transform(
                        Stored.documents(source, "columns"),
                        column -> new Column(
                                Stored.text(column, "name"),
                                Stored.text(column, "field"),
                                types.resolve(Stored.text(column, "type")),
                                Column.Kind.valueOf(Stored.text(column, "kind")),
                                column.getInt32("position").getValue(),
                                column.getBoolean("descending").getValue())),
                Lists.transform(
                        Stored.documents(source, "dropped"),
                        column -> new Dropped(
                                Stored.text(column, "field"),
                                Stored.text(column, "type"),
                                column.getBoolean("static").getValue(),
                                column.getInt64("micros").getValue())));
    }
}
