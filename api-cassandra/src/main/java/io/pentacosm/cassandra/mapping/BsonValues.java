package io.pentacosm.cassandra.mapping;

import static io.pentacosm.cassandra.error.CqlException.require;

import com.google.common.collect.Lists;
import io.pentacosm.cassandra.type.CollectionType;
import io.pentacosm.cassandra.type.CompositeType;
import io.pentacosm.cassandra.type.CqlType;
import io.pentacosm.cassandra.type.NativeType;
import io.pentacosm.cassandra.type.Texts;
import io.pentacosm.cassandra.type.UserType;
import io.pentacosm.cassandra.type.Value;
import io.pentacosm.core.value.Documents;
import io.pentacosm.core.value.Tagged;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonNull;
import org.bson.BsonValue;

/** CQL values as the natural BSON that the other APIs see, and back. */
final class BsonValues {
    private BsonValues() {}

    static BsonValue toBson(CqlType type, Value value) {
        if (value.isNull()) {
            return BsonNull.VALUE;
        }
        if (type instanceof NativeType simple) {
            return BsonScalars.toBson(simple, value);
        }
        CompositeType composite = (CompositeType) type;
        List<Value> parts = composite.split(value);
        if (type instanceof UserType user) {
            BsonDocument fields = new BsonDocument();
            IntStream.range(0, parts.size())
                    .filter(i -> parts.get(i).isPresent())
                    .forEach(i -> fields.put(user.fieldNames().get(i), toBson(user.partType(i), parts.get(i))));
            return fields;
        }
        if (type instanceof CollectionType map && map.kind() == CollectionType.Kind.MAP) {
            return mapToBson(map, Lists.partition(parts, 2));
        }
        return new BsonArray(IntStream.range(0, parts.size())
                .mapToObj(i -> toBson(composite.partType(i), parts.get(i)))
                .toList());
    }

    /** A document if every key has a text that can name a field, else an array of pairs. */
    private static BsonValue mapToBson(CollectionType type, List<List<Value>> entries) {
        if (type.keyType() instanceof NativeType keyType
                && entries.stream().allMatch(entry -> canName(keyType, entry.get(0)))) {
            BsonDocument document = new BsonDocument();
            entries.forEach(
                    entry -> document.put(Texts.format(keyType, entry.get(0)), toBson(type.valueType(), entry.get(1))));
            return document;
        }
        return new BsonArray(Lists.transform(
                entries,
                entry -> new BsonArray(
                        List.of(toBson(type.keyType(), entry.get(0)), toBson(type.valueType(), entry.get(1))))));
    }

    private static boolean canName(NativeType type, Value key) {
        return type.isText()
                ? key.asText().indexOf(0) < 0
                : Texts.parse(type, Texts.format(type, key)).equals(key);
    }

    /** Takes the stored form, or any other that loses nothing. Refuses the rest with a {@link CqlException}. */
    static Value toValue(CqlType type, BsonValue given) {
        BsonValue bson = Tagged.of(given) instanceof Tagged.Named named ? named.value() : given;
        if (bson.isNull()) {
            return Value.NULL;
        }
        if (type instanceof NativeType simple) {
            return BsonScalars.toValue(simple, bson);
        }
        CompositeType composite = (CompositeType) type;
        List<Value> parts = partsOf(composite, bson);
        Value value = composite.assemble(parts);
        require(
                !(type instanceof CollectionType) || composite.split(value).size() == parts.size(),
                "it has duplicates");
        return value;
    }

    private static List<Value> partsOf(CompositeType type, BsonValue bson) {
        if (type instanceof UserType user) {
            require(bson.isDocument(), "it is not an object");
            List<Value> fields =
                    new ArrayList<>(Collections.nCopies(user.fieldNames().size(), Value.NULL));
            Documents.forEach(bson.asDocument(), (name, field) -> {
                int position = user.positionOfStored(name);
                require(position >= 0, "the type has no field '%s'", name);
                fields.set(position, toValue(user.partType(position), field));
            });
            return fields;
        }
        List<Value> parts = new ArrayList<>();
        boolean map = type instanceof CollectionType collection && collection.kind() == CollectionType.Kind.MAP;
        if (map && bson.isDocument() && type.partType(0) instanceof NativeType keyType) {
            Documents.forEach(bson.asDocument(), (key, value) -> {
                parts.add(Texts.parse(keyType, key));
                parts.add(toValue(type.partType(1), value));
            });
            return parts;
        }
        require(bson.isArray(), "it is not an array");
        for (BsonValue element : bson.asArray()) {
            require(!map || (element.isArray() && element.asArray().size() == 2), "it is not an array of pairs");
            for (BsonValue part : map ? element.asArray() : List.of(element)) {
                parts.add(toValue(type.partType(parts.size()), part));
            }
        }
        return parts;
    }
}
