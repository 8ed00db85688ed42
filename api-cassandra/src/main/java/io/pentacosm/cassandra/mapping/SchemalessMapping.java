package io.pentacosm.cassandra.mapping;

import static io.pentacosm.cassandra.error.CqlException.require;
import static io.pentacosm.cassandra.error.CqlException.unsupported;
import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import io.pentacosm.cassandra.schema.Column;
import io.pentacosm.cassandra.schema.Columns;
import io.pentacosm.cassandra.type.CqlType;
import io.pentacosm.cassandra.type.NativeType;
import io.pentacosm.cassandra.type.Value;
import io.pentacosm.cassandra.where.Filter;
import io.pentacosm.cassandra.where.Restriction;
import io.pentacosm.core.catalog.FieldKind;
import io.pentacosm.core.catalog.KeyLayout;
import io.pentacosm.core.item.ItemKey;
import io.pentacosm.core.item.Key;
import io.pentacosm.core.mapping.Addresses;
import io.pentacosm.core.mapping.JsonText;
import io.pentacosm.core.mapping.ReservedNames;
import io.pentacosm.core.query.Condition;
import io.pentacosm.core.value.FieldPath;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bson.BsonDocument;
import org.bson.BsonNull;
import org.bson.BsonValue;

/**
 * The mapping of a container that another API made. Its keys are text columns; each top-level field is a column of the
 * type that it was first seen with; and what fits no column is JSON in {@value #REST}.
 */
public final class SchemalessMapping implements Mapping {
    static final String REST = "_rest";
    private static final String ID = "id";

    private final Addresses addresses;
    private final KeyLayout keys;
    private final Map<String, FieldKind> kinds;
    private final Columns columns;
    private final Column rest = Column.regular(REST, Stamps.MARKER + REST, NativeType.TEXT);

    public SchemalessMapping(KeyLayout keys, Map<String, FieldKind> kinds) {
        this.keys = keys;
        this.kinds = kinds;
        this.addresses = new Addresses(keys, null);
        List<Column> all = keyColumns(keys);
        Set<String> taken = all.stream().map(Column::name).collect(Collectors.toSet());
        ReservedNames names = new ReservedNames(name -> name.isEmpty()
                || name.equals(REST)
                || name.equals(ID)
                || taken.stream()
                        .anyMatch(
                                key -> CharMatcher.is('~').trimLeadingFrom(key).equals(name)));
        kinds.forEach((field, kind) -> {
            if (!keys.partition().contains(FieldPath.of(field))) {
                String name = names.shown(field);
                all.add(Column.regular(taken.contains(name) ? name + "~key" : name, field, FieldViews.typeOf(kind)));
            }
        });
        all.add(rest);
        this.columns = new Columns(all, List.of());
    }

    private static List<Column> keyColumns(KeyLayout keys) {
        List<Column> all = new ArrayList<>();
        Set<String> taken = new HashSet<>(Set.of(ID, REST, ""));
        for (FieldPath path : keys.partition()) {
            String name = path.equals(FieldPath.ID) ? ID : String.join(".", path.names());
            while (!path.equals(FieldPath.ID) && !taken.add(name)) {
                name = "~" + name;
            }
            all.add(new Column(
                    name, Stamps.MARKER + name, NativeType.TEXT, Column.Kind.PARTITION_KEY, all.size(), false));
        }
        if (!keys.partition().contains(FieldPath.ID)) {
            all.add(new Column(ID, Stamps.MARKER + ID, NativeType.TEXT, Column.Kind.CLUSTERING, 0, false));
        }
        return all;
    }

    /** The kind of field that shows as a column of this type. */
    public static FieldKind kindOf(CqlType type) {
        return Stream.of(
                        FieldKind.STRING,
                        FieldKind.INT64,
                        FieldKind.DOUBLE,
                        FieldKind.BOOLEAN,
                        FieldKind.DATE,
                        FieldKind.UUID,
                        FieldKind.BINARY)
                .filter(kind -> FieldViews.typeOf(kind) == type)
                .findFirst()
                .orElseThrow(() -> unsupported("a column of type " + type + " in a container that another API made"));
    }

    @Override
    public FieldPath pathOf(Column column) {
        require(!column.equals(rest), "The column %s cannot be indexed", column);
        return column.kind() == Column.Kind.PARTITION_KEY
                ? keys.partition().get(column.position())
                : column.isKey() ? FieldPath.ID : FieldPath.of(column.field());
    }

    @Override
    public Columns columns() {
        return columns;
    }

    @Override
    public Key partitionKey(List<Value> partition) {
        return new Key(IntStream.range(0, partition.size())
                .mapToObj(i -> addresses.parsePart(i, partition.get(i).asText()))
                .toList());
    }

    @Override
    public Key id(Key partition, List<Value> clustering) {
        return clustering.isEmpty()
                ? Key.of(partition.get(keys.partition().indexOf(FieldPath.ID)))
                : addresses.parseId(clustering.get(0).asText());
    }

    @Override
    public Value keyValue(Column column, ItemKey key) {
        int position = column.position();
        return Value.of(
                column.kind() == Column.Kind.CLUSTERING
                        ? addresses.idText(key.id())
                        : addresses.partText(position, key.partition().get(position)));
    }

    @Override
    public boolean isOrdered() {
        return false;
    }

    @Override
    public BsonDocument newBody(ItemKey key) {
        return new BsonDocument();
    }

    @Override
    public Value read(Column column, BsonDocument fields) {
        if (column.equals(rest)) {
            BsonDocument misfits = misfits(fields);
            return misfits.isEmpty() ? Value.NULL : Value.of(JsonText.text(misfits));
        }
        BsonValue stored = fields.get(column.field());
        return stored == null ? Value.NULL : FieldViews.view(kind(column), stored);
    }

    private FieldKind kind(Column column) {
        return requireNonNull(kinds.get(column.field()));
    }

    private BsonDocument misfits(BsonDocument fields) {
        BsonDocument misfits = new BsonDocument();
        fields.forEach((name, value) -> {
            Column column = columns.inField(name);
            boolean shown = column != null
                    ? value.isNull() || FieldViews.view(kind(column), value).isPresent()
                    : keys.partition().contains(FieldPath.of(name));
            if (!shown) {
                misfits.put(name, value);
            }
        });
        return misfits;
    }

    @Override
    public void write(Column column, Value value, BsonDocument fields) {
        if (column.equals(rest)) {
            BsonDocument old = misfits(fields);
            BsonValue written = value.isNull() ? new BsonDocument() : FieldViews.applyJson(column, old, value);
            require(written.isDocument(), "The column %s holds a JSON object", column);
            old.keySet().stream()
                    .filter(name -> !written.asDocument().containsKey(name))
                    .forEach(fields::remove);
            fields.putAll(written.asDocument());
        } else if (value.isNull()) {
            fields.remove(column.field());
        } else {
            fields.put(
                    column.field(),
                    FieldViews.apply(column, kind(column), fields.get(column.field(), BsonNull.VALUE), value));
        }
    }

    @Override
    public List<String> stampedFields(Column column, BsonDocument fields) {
        return column.equals(rest) ? List.copyOf(misfits(fields).keySet()) : List.of(column.field());
    }

    @Override
    public Condition narrow(Filter filter) {
        Restriction restriction = filter.restriction();
        Column column = restriction.first();
        if (restriction.subject() != Restriction.Subject.COLUMN
                || column.isKey()
                || column.equals(rest)
                || filter.operands().contains(Value.EMPTY)) {
            return Condition.always();
        }
        return FieldViews.narrow(FieldPath.of(column.field()), kind(column), restriction.operator(), filter.operands());
    }
}
