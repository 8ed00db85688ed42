package io.pentacosm.cassandra.mapping;

import io.pentacosm.cassandra.error.CqlException;
import io.pentacosm.cassandra.row.ColumnCells;
import io.pentacosm.cassandra.schema.Column;
import io.pentacosm.cassandra.schema.Columns;
import io.pentacosm.cassandra.schema.Keyspace;
import io.pentacosm.cassandra.schema.UserTypes;
import io.pentacosm.cassandra.type.JsonReader;
import io.pentacosm.cassandra.type.JsonWriter;
import io.pentacosm.cassandra.type.NativeType;
import io.pentacosm.cassandra.type.Texts;
import io.pentacosm.cassandra.type.UserType;
import io.pentacosm.cassandra.type.Value;
import io.pentacosm.core.catalog.DatabaseSettings;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.item.Key;
import io.pentacosm.core.item.Stamp;
import io.pentacosm.core.rule.Schema;
import io.pentacosm.core.value.ByteBuilder;
import io.pentacosm.core.value.Documents;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonValue;

/** Holds every API's writes to a table's column types, and gives core the table's order. */
public final class TableSchema implements Schema {
    /** The text of a number, say, that has no bytes. Only CQL can make one; empty text is no spelling of it. */
    private static final String EMPTY_KEY = "0x";

    private final Columns columns;
    private final UserTypes types;

    public TableSchema(BsonDocument source) {
        columns = Columns.of("", source);
        types = Columns.typesIn("", source);
    }

    /** Drivers look a column's user type up in the keyspace. */
    @Override
    public DatabaseSettings admitTo(DatabaseSettings database) {
        Keyspace keyspace = Keyspace.of("", database);
        DatabaseSettings result = database;
        for (UserType type : types.all()) {
            Optional<UserType> known = keyspace.types().find(type.name());
            if (known.isEmpty()) {
                keyspace = keyspace.withTypes(keyspace.types().with(type));
                result = keyspace.storeIn(database);
            } else if (!known.get().equals(type)) {
                throw CoreException.invalid("The database has another CQL type named '" + type.name()
                        + "' than the one that the table uses.");
            }
        }
        return result;
    }

    @Override
    public BsonDocument conform(BsonDocument body) {
        BsonDocument conformed = new BsonDocument();
        List<String> changed = new ArrayList<>();
        Documents.forEach(body, (field, given) -> {
            BsonValue stored = conform(column(field), given);
            conformed.put(field, stored);
            if (!Documents.identical(stored, given)) {
                changed.add(field);
            }
        });
        return changed.isEmpty() ? body : conformed;
    }

    private static BsonValue conform(Column column, BsonValue given) {
        return column.type() == NativeType.TEXT && given.isString()
                ? given
                : BsonValues.toBson(column.type(), valueOf(column, given));
    }

    @Override
    public BsonValue conformKey(String field, BsonValue value) {
        Column column = column(field);
        Value key = valueOf(column, value);
        if (key.isNull() || (key.isEmpty() && columns.partitionKey().equals(List.of(column)))) {
            throw CoreException.invalid(
                    "The key field '" + field + "' may not be " + (key.isNull() ? "null." : "empty."));
        }
        return BsonValues.toBson(column.type(), key);
    }

    @Override
    public String keyText(String field, BsonValue value) {
        Column column = column(field);
        Value key = valueOf(column, value);
        if (column.type() == NativeType.BLOB) {
            return Base64.getEncoder().encodeToString(key.bytes());
        }
        if (key.isEmpty() && !NativeType.TEXT.accepts(column.type())) {
            return EMPTY_KEY;
        }
        return column.type() instanceof NativeType simple
                ? Texts.format(simple, key)
                : JsonWriter.of(column.type(), key);
    }

    @Override
    public BsonValue parseKey(String field, String text) {
        Column column = column(field);
        if (column.type() == NativeType.BLOB) {
            return conformKey(field, new BsonString(text));
        }
        if (text.equals(EMPTY_KEY) && !NativeType.TEXT.accepts(column.type())) {
            return conformKey(field, BsonValues.toBson(column.type(), Value.EMPTY));
        }
        Value key = refusing(
                column,
                () -> column.type() instanceof NativeType simple
                        ? Texts.parse(simple, text)
                        : JsonReader.parse(column.type(), text));
        return conformKey(field, BsonValues.toBson(column.type(), key));
    }

    @Override
    public void writeOrdered(String field, BsonValue value, ByteBuilder out) {
        Column column = column(field);
        out.put(column.sortKey(valueOf(column, value)).bytes());
    }

    @Override
    public byte[] tokenBytes(Key partition) {
        List<Value> parts = new ArrayList<>(partition.size());
        for (BsonValue part : partition.parts()) {
            parts.add(valueOf(columns.partitionKey().get(parts.size()), part));
        }
        return columns.routingKey(parts);
    }

    @Override
    public Item visible(Item stored, long nowMillis) {
        return visible(columns, stored, nowMillis);
    }

    /** The item without what was dropped with a column, and without the elements of collections that have expired. */
    static Item visible(Columns columns, Item stored, long nowMillis) {
        if (columns.dropped().isEmpty() && !Stamps.hasExpiredElement(stored, nowMillis)) {
            return stored;
        }
        BsonDocument body = Documents.fields(stored.body());
        Map<String, Stamp> stamps = new LinkedHashMap<>(stored.stamps());
        for (Columns.Dropped dropped : columns.dropped().values()) {
            if (columns.inField(dropped.field()) == null
                    || Stamps.of(stored, dropped.field()).writeMicros() <= dropped.micros()) {
                body.remove(dropped.field());
                stamps.remove(dropped.field());
            }
        }
        for (Column column : columns.all()) {
            Stamp stamp = stamps.get(column.field());
            BsonValue value = body.get(column.field());
            if (stamp != null
                    && value != null
                    && stamp.expiresMillis() > nowMillis
                    && Stamps.hasExpiredElement(stamp, nowMillis)) {
                ColumnCells cells = Stamps.decode(column.type(), valueOf(column, value), stamp, nowMillis);
                body.put(column.field(), BsonValues.toBson(column.type(), cells.value()));
                stamps.put(column.field(), Stamps.encode(column.type(), cells));
            }
        }
        return stored.withFields(body, stamps);
    }

    private Column column(String field) {
        Column column = columns.inField(field);
        if (column == null || column.isStatic()) {
            throw CoreException.invalid("The field '" + field + "' is "
                    + (column == null ? "not a column of the table." : "a static column, which only CQL can write."));
        }
        return column;
    }

    private static Value valueOf(Column column, BsonValue given) {
        return refusing(column, () -> BsonValues.toValue(column.type(), given));
    }

    private static Value refusing(Column column, Supplier<Value> conversion) {
        try {
            return conversion.get();
        } catch (CqlException misfit) {
            throw CoreException.invalid("The field '" + column.field() + "' must be of the CQL type " + column.type()
                    + ": " + misfit.getMessage() + ".");
        }
    }
}
