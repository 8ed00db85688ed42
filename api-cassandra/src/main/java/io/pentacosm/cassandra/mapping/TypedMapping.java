package io.pentacosm.cassandra.mapping;

import static io.pentacosm.cassandra.error.CqlException.require;

import com.google.common.collect.Lists;
import io.pentacosm.cassandra.schema.Column;
import io.pentacosm.cassandra.schema.Columns;
import io.pentacosm.cassandra.syntax.Operator;
import io.pentacosm.cassandra.type.CollectionType;
import io.pentacosm.cassandra.type.CompositeType;
import io.pentacosm.cassandra.type.CqlType;
import io.pentacosm.cassandra.type.NativeType;
import io.pentacosm.cassandra.type.Value;
import io.pentacosm.cassandra.where.Filter;
import io.pentacosm.cassandra.where.Restriction;
import io.pentacosm.core.item.ItemKey;
import io.pentacosm.core.item.Key;
import io.pentacosm.core.query.Condition;
import io.pentacosm.core.query.ValueRange;
import io.pentacosm.core.value.FieldPath;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.bson.BsonBinary;
import org.bson.BsonDocument;
import org.bson.BsonValue;

/** The mapping of a table that CQL made: each column is a field. */
public record TypedMapping(Columns columns) implements Mapping {
    /** The types whose stored values sort as they do. */
    private static final Set<CqlType> SORTED_ALIKE = Set.of(
            NativeType.TINYINT,
            NativeType.SMALLINT,
            NativeType.INT,
            NativeType.BIGINT,
            NativeType.TIMESTAMP,
            NativeType.TIME);

    @Override
    public Key partitionKey(List<Value> partition) {
        require(partition.size() > 1 || !partition.get(0).isEmpty(), "Key may not be empty");
        return key(columns.partitionKey(), partition);
    }

    @Override
    public Key id(Key partition, List<Value> clustering) {
        return columns.clustering().isEmpty() ? partition : key(columns.clustering(), clustering);
    }

    private static Key key(List<Column> keyColumns, List<Value> values) {
        BsonValue[] parts = new BsonValue[values.size()];
        Arrays.setAll(parts, i -> BsonValues.toBson(keyColumns.get(i).type(), values.get(i)));
        return Key.of(parts);
    }

    @Override
    public Value keyValue(Column column, ItemKey key) {
        return BsonValues.toValue(column.type(), part(column, key));
    }

    private static BsonValue part(Column column, ItemKey key) {
        return (column.kind() == Column.Kind.PARTITION_KEY ? key.partition() : key.id()).get(column.position());
    }

    @Override
    public boolean isOrdered() {
        return true;
    }

    @Override
    public BsonDocument newBody(ItemKey key) {
        BsonDocument body = new BsonDocument();
        columns.primaryKey().forEach(column -> body.put(column.field(), part(column, key)));
        return body;
    }

    @Override
    public Value read(Column column, BsonDocument fields) {
        BsonValue stored = fields.get(column.field());
        Value value = stored == null ? Value.NULL : BsonValues.toValue(column.type(), stored);
        // Another API may have stored an empty collection, which without being frozen has no cells.
        boolean noCells = column.type().isMultiCell()
                && ((CompositeType) column.type()).split(value).stream().allMatch(Value::isNull);
        return noCells ? Value.NULL : value;
    }

    @Override
    public void write(Column column, Value value, BsonDocument fields) {
        if (value.isNull()) {
            fields.remove(column.field());
        } else {
            fields.put(column.field(), BsonValues.toBson(column.type(), value));
        }
    }

    @Override
    public Condition narrow(Filter filter) {
        Restriction restriction = filter.restriction();
        Column column = restriction.first();
        Operator operator = restriction.operator();
        if (restriction.subject() != Restriction.Subject.COLUMN
                || column.isStatic()
                || !(restriction.type() instanceof NativeType type)) {
            return Condition.always();
        }
        FieldPath path = FieldPath.of(column.field());
        List<BsonValue> operands = Lists.transform(filter.operands(), value -> BsonValues.toBson(type, value));
        if (operator.isSlice()) {
            if (!SORTED_ALIKE.contains(type) || filter.operands().get(0).isEmpty()) {
                return Condition.always();
            }
            // An empty value is less than any other.
            return operator.isLowerBound()
                    ? Condition.in(path, ValueRange.above(operands.get(0), operator.holds(0)))
                    : Condition.in(
                            path,
                            List.of(
                                    ValueRange.below(operands.get(0), operator.holds(0)),
                                    ValueRange.equalTo(new BsonBinary(new byte[0]))));
        }
        boolean map =
                column.type() instanceof CollectionType collection && collection.kind() == CollectionType.Kind.MAP;
        return map ? Condition.always() : Condition.in(path, Lists.transform(operands, ValueRange::equalTo));
    }
}
