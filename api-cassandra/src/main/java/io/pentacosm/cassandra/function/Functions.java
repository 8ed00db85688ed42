package io.pentacosm.cassandra.function;

import static io.pentacosm.cassandra.error.CqlException.invalid;
import static io.pentacosm.cassandra.error.CqlException.require;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.pentacosm.cassandra.schema.Columns;
import io.pentacosm.cassandra.type.CqlType;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The table of functions. Operators stand in it under their symbols. */
public final class Functions {
    /**
     * What is known of a call before an overload is chosen.
     *
     * @param arguments the type of each, where it has or suggests one
     * @param expected the type that the place of the call wants, if any
     */
    public record Site(String name, List<Optional<CqlType>> arguments, Optional<CqlType> expected, Columns columns) {
        void requireArguments(int least, int most) {
            require(
                    arguments.size() >= least && arguments.size() <= most,
                    "Invalid number of arguments in call to function %s",
                    name);
        }

        CqlType argument(int index) {
            require(index < arguments.size(), "Invalid number of arguments in call to function %s", name);
            return arguments
                    .get(index)
                    .orElseThrow(() ->
                            invalid("Cannot infer the type of an argument of " + name + "; write it as (type) value"));
        }
    }

    private static final Functions BUILT_IN = new Functions();

    private final ListMultimap<String, Function<Site, Overload>> byName = ArrayListMultimap.create();

    private Functions() {
        Arithmetic.addTo(this);
        MathFunctions.addTo(this);
        TimeFunctions.addTo(this);
        ConversionFunctions.addTo(this);
        Aggregates.addTo(this);
        CollectionFunctions.addTo(this);
        MaskFunctions.addTo(this);
    }

    public static List<Overload> candidates(Site site) {
        List<Function<Site, Overload>> makers = BUILT_IN.byName.get(site.name());
        require(!makers.isEmpty(), "Unknown function %s", site.name());
        return makers.stream().map(maker -> maker.apply(site)).toList();
    }

    /** The operator whose operands are both of this type. */
    public static Overload.Scalar operator(String symbol, CqlType type, Columns columns) {
        return (Overload.Scalar) candidates(new Site(symbol, List.of(), Optional.empty(), columns)).stream()
                .filter(overload -> overload.parameters().equals(List.of(type, type)))
                .findFirst()
                .orElseThrow()
                .body();
    }

    void add(String name, Overload overload) {
        addGeneric(name, site -> overload);
    }

    /** Adds a function whose signature follows from the call. Before Cassandra 5, names had no underscores. */
    void addGeneric(String name, Function<Site, Overload> maker) {
        byName.put(name, maker);
        if (name.contains("_")) {
            byName.put(name.replace("_", ""), maker);
        }
    }
}
