package io.pentacosm.cassandra.schema;

import static io.pentacosm.cassandra.error.CqlException.require;

import com.google.common.collect.Lists;
import io.pentacosm.cassandra.error.CqlException;
import io.pentacosm.cassandra.syntax.Term;
import io.pentacosm.cassandra.syntax.Term.Braces;
import io.pentacosm.cassandra.syntax.Term.Constant;
import io.pentacosm.cassandra.type.NativeType;
import io.pentacosm.cassandra.type.Texts;
import io.pentacosm.cassandra.type.Value;
import io.pentacosm.core.catalog.Throughput;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/** The WITH clause of a statement. */
public record Options(Map<String, Term> byName) {
    public static final String MANUAL_THROUGHPUT = "cosmosdb_provisioned_throughput";
    public static final String AUTOSCALE_THROUGHPUT = "cosmosdb_autoscale_max_throughput";

    public void allowOnly(Predicate<String> known) {
        for (String name : byName.keySet()) {
            if (!known.test(name)) {
                throw CqlException.syntax("Unknown property '" + name + "'");
            }
        }
    }

    public static boolean isThroughput(String name) {
        return name.equals(MANUAL_THROUGHPUT) || name.equals(AUTOSCALE_THROUGHPUT);
    }

    public Optional<Throughput> throughput() {
        Optional<Value> manual = value(MANUAL_THROUGHPUT, NativeType.INT);
        Optional<Value> autoscale = value(AUTOSCALE_THROUGHPUT, NativeType.INT);
        require(
                manual.isEmpty() || autoscale.isEmpty(),
                "Give %s or %s, not both",
                MANUAL_THROUGHPUT,
                AUTOSCALE_THROUGHPUT);
        return manual.or(() -> autoscale).map(units -> new Throughput((int) units.asLong(), autoscale.isPresent()));
    }

    public Optional<Value> value(String name, NativeType type) {
        Term term = byName.get(name);
        if (term == null) {
            return Optional.empty();
        }
        try {
            if (term instanceof Constant constant
                    && (type.isText() || !constant.text().isEmpty())) {
                return Optional.of(Texts.parse(type, constant.text()));
            }
        } catch (CqlException malformed) {
            throw wrongKind(name, type.toString());
        }
        throw wrongKind(name, type.toString());
    }

    public Optional<SortedMap<String, String>> map(String name) {
        Term term = byName.get(name);
        if (term == null) {
            return Optional.empty();
        }
        if (!(term instanceof Braces map)) {
            throw wrongKind(name, "map");
        }
        SortedMap<String, String> entries = new TreeMap<>();
        for (List<Term> pair : Lists.partition(map.children(), 2)) {
            entries.put(((Constant) pair.get(0)).text(), ((Constant) pair.get(1)).text());
        }
        return Optional.of(entries);
    }

    private static CqlException wrongKind(String name, String kind) {
        return CqlException.syntax("The property '" + name + "' takes a value of type " + kind);
    }
}
