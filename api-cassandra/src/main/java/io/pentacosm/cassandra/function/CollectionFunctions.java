package io.pentacosm.cassandra.function;

import static io.pentacosm.cassandra.error.CqlException.invalid;

import com.google.common.base.Ascii;
import io.pentacosm.cassandra.type.CollectionType;
import io.pentacosm.cassandra.type.CqlType;
import io.pentacosm.cassandra.type.NativeType;
import io.pentacosm.cassandra.type.Value;
import io.pentacosm.cassandra.type.VectorType;
import java.util.Optional;
import java.util.function.Function;

/** Functions over the elements of one collection, and the similarity of two vectors. */
public final class CollectionFunctions {
    private CollectionFunctions() {}

    static void addTo(Functions functions) {
        functions.addGeneric("map_keys", site -> {
            CollectionType map = collection(site, true);
            CollectionType set = CollectionType.set(map.keyType());
            return Overload.unary(map, set, value -> set.join(map.keys(value)));
        });
        functions.addGeneric("map_values", site -> {
            CollectionType map = collection(site, true);
            CollectionType list = CollectionType.list(map.valueType());
            return Overload.unary(map, list, value -> list.join(map.values(value)));
        });
        functions.addGeneric("collection_count", site -> {
            if (!(site.argument(0) instanceof CollectionType type)) {
                throw invalid("collection_count takes a collection");
            }
            return Overload.unary(
                    type, NativeType.INT, value -> Value.ofInt(type.keys(value).size()));
        });
        functions.addGeneric("collection_min", site -> folding(site, element -> Aggregates.extreme(element, -1)));
        functions.addGeneric("collection_max", site -> folding(site, element -> Aggregates.extreme(element, 1)));
        functions.addGeneric(
                "collection_sum", site -> folding(site, element -> Aggregates.total(number(element), false)));
        functions.addGeneric(
                "collection_avg", site -> folding(site, element -> Aggregates.total(number(element), true)));
        for (Similarity similarity : Similarity.values()) {
            functions.addGeneric(
                    "similarity_" + Ascii.toLowerCase(similarity.name()), site -> similarity(site, similarity));
        }
    }

    private static CollectionType collection(Functions.Site site, boolean map) {
        if (site.argument(0) instanceof CollectionType type && (type.kind() == CollectionType.Kind.MAP) == map) {
            return type;
        }
        throw invalid(site.name() + " takes " + (map ? "a map" : "a set or list"));
    }

    private static NativeType number(CqlType type) {
        if (type instanceof NativeType simple && simple.isNumber()) {
            return simple;
        }
        throw invalid("Only numbers can be summed, not " + type);
    }

    private static Overload folding(Functions.Site site, Function<CqlType, Overload> aggregateOf) {
        CollectionType type = collection(site, false);
        Overload aggregate = aggregateOf.apply(type.valueType());
        return Overload.unary(type, aggregate.returns(), value -> {
            Overload.Accumulator accumulator = ((Overload.Aggregate) aggregate.body()).start();
            type.split(value).forEach(accumulator::add);
            return accumulator.result();
        });
    }

    private static Overload similarity(Functions.Site site, Similarity similarity) {
        CqlType type = site.arguments().stream()
                .flatMap(Optional::stream)
                .filter(argument -> argument instanceof VectorType vector && vector.element() == NativeType.FLOAT)
                .findFirst()
                .orElseThrow(() -> invalid(site.name() + " takes two vectors of floats"));
        return Overload.binary(
                type, type, NativeType.FLOAT, (left, right) -> Value.ofFloat(similarity.of(left, right)));
    }
}
