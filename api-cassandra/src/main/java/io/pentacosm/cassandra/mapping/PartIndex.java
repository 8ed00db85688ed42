package io.pentacosm.cassandra.mapping;

import com.google.common.collect.Lists;
import com.google.common.hash.Hashing;
import io.pentacosm.cassandra.schema.Column;
import io.pentacosm.cassandra.schema.Columns;
import io.pentacosm.cassandra.schema.Index;
import io.pentacosm.cassandra.schema.UserTypes;
import io.pentacosm.cassandra.type.CollectionType;
import io.pentacosm.cassandra.type.CqlType;
import io.pentacosm.cassandra.type.NativeType;
import io.pentacosm.cassandra.type.Parts;
import io.pentacosm.cassandra.type.SortKeys;
import io.pentacosm.cassandra.type.TupleType;
import io.pentacosm.cassandra.type.UserType;
import io.pentacosm.cassandra.type.Value;
import io.pentacosm.cassandra.where.Filter;
import io.pentacosm.cassandra.where.Restriction;
import io.pentacosm.core.catalog.IndexDefinition;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.query.Condition;
import io.pentacosm.core.rule.Rule;
import io.pentacosm.core.rule.TermMaker;
import io.pentacosm.core.value.Documents;
import io.pentacosm.core.value.FieldPath;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.bson.BsonDocument;
import org.bson.BsonInt64;
import org.bson.BsonString;
import org.bson.BsonValue;

/**
 * An index on what no path of the stored value names: a map's keys, values or entries, or a composite value as a whole.
 * Its terms are digests of sort keys, so values that CQL finds equal share one.
 */
public record PartIndex(String field, CqlType type, Index.Part part) implements TermMaker {
    /** Whether a plain index on the field would not serve the column. */
    public static boolean isNeeded(Column column, Index.Part part) {
        boolean elements = part == Index.Part.VALUES
                && column.type() instanceof CollectionType collection
                && collection.kind() != CollectionType.Kind.MAP
                && collection.valueType() instanceof NativeType;
        return !(column.type() instanceof NativeType) && !elements;
    }

    /** ALTER TYPE would change the terms of a user type, and statics lie outside the items: such an index stays empty. */
    private static boolean hasTerms(Column column) {
        return !column.isStatic() && !column.type().contains(UserType.class::isInstance);
    }

    public static IndexDefinition define(Index index, Column column) {
        BsonDocument source = new BsonDocument("field", new BsonString(column.field()))
                .append("type", new BsonString(hasTerms(column) ? column.type().toString() : ""))
                .append("part", new BsonString(index.part().name()));
        return IndexDefinition.ascending(index.name(), pathOf(index.name()))
                .withTermMaker(new Rule(Columns.LANGUAGE, source));
    }

    public static TermMaker compile(BsonDocument source) {
        String type = source.getString("type").getValue();
        return type.isEmpty()
                ? item -> List.of()
                : new PartIndex(
                        source.getString("field").getValue(),
                        UserTypes.none("").resolve(type),
                        Index.Part.valueOf(source.getString("part").getValue()));
    }

    /** What the filter asks of this index, if the index can answer it. */
    public static Optional<Condition> narrow(Index index, Filter filter) {
        Restriction restriction = filter.restriction();
        Column column = restriction.first();
        if (restriction.subject() == Restriction.Subject.COLUMNS
                || !restriction.isServedBy(index)
                || !isNeeded(column, index.part())
                || !hasTerms(column)) {
            return Optional.empty();
        }
        List<Value> operands = filter.operands();
        BsonValue term = index.part() == Index.Part.ENTRIES
                ? entry((CollectionType) column.type(), operands.get(1), operands.get(0))
                : term(restriction.type(), operands.get(0));
        return Optional.of(Condition.equalTo(pathOf(index.name()), term));
    }

    static FieldPath pathOf(String indexName) {
        return FieldPath.of("$cql", indexName);
    }

    @Override
    public List<List<BsonValue>> terms(Item item) {
        BsonValue stored = Documents.get(item.body(), field);
        if (stored == null || stored.isNull()) {
            return List.of();
        }
        Value value = BsonValues.toValue(type, stored);
        if (!(type instanceof CollectionType collection) || part == Index.Part.FULL) {
            return List.of(List.of(term(type, value)));
        }
        Stream<BsonValue> terms = switch (part) {
            case KEYS -> collection.keys(value).stream().map(key -> term(collection.keyType(), key));
            case ENTRIES ->
                Lists.partition(collection.split(value), 2).stream()
                        .map(pair -> entry(collection, pair.get(0), pair.get(1)));
            default -> collection.values(value).stream().map(element -> term(collection.valueType(), element));
        };
        return terms.distinct().map(List::of).toList();
    }

    private static BsonValue entry(CollectionType map, Value key, Value value) {
        return term(new TupleType(map.parameters()), Parts.write(List.of(key, value)));
    }

    private static BsonValue term(CqlType type, Value value) {
        return new BsonInt64(Hashing.murmur3_128()
                .hashBytes(SortKeys.of(type, value).bytes())
                .asLong());
    }
}
