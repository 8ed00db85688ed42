package io.pentacosm.nosql.definition;

import io.pentacosm.core.catalog.ContainerSettings;
import io.pentacosm.core.catalog.IndexDefinition;
import io.pentacosm.core.catalog.PathRule;
import io.pentacosm.nosql.mapping.PolicyPaths;
import io.pentacosm.nosql.mapping.PolicyPaths.Step;
import io.pentacosm.nosql.mapping.SystemFields;
import io.pentacosm.nosql.protocol.Json;
import io.pentacosm.nosql.protocol.NoSqlException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bson.BsonArray;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonValue;

/**
 * The {@code indexingPolicy} of a container's definition.
 *
 * @param json the policy with its defaults filled in, as the service shows it
 * @param indexes what it asks of core
 */
record IndexingPolicy(BsonDocument json, List<IndexDefinition> indexes) {
    private static final int MAX_PATHS = 1500;
    private static final String MODE = "indexingMode";
    private static final String NONE = "none";
    private static final String AUTOMATIC = "automatic";
    private static final String INCLUDED = "includedPaths";
    private static final String EXCLUDED = "excludedPaths";
    private static final String COMPOSITES = "compositeIndexes";
    private static final String PATH = "path";
    private static final String EVERYTHING = "/*";
    private static final String ETAG_PATH = "/\"_etag\"/?";

    /** These make the service faster and change no result, so they are kept and nothing is built for them. */
    private static final List<String> KEPT_AS_WRITTEN =
            List.of("spatialIndexes", SearchPolicies.VECTOR_INDEXES, SearchPolicies.FULL_TEXT_INDEXES);

    /** The policy to show for a container that another API made. */
    static BsonDocument implied(ContainerSettings settings) {
        boolean automatic =
                settings.indexes().stream().anyMatch(index -> index.name().equals(IndexDefinition.AUTOMATIC));
        return read(new BsonDocument(automatic ? INCLUDED : EXCLUDED, entries(List.of(EVERYTHING))))
                .json();
    }

    static IndexingPolicy read(BsonDocument written) {
        String mode = Json.choice(written, MODE, "consistent", "lazy", NONE);
        boolean automatic = Json.bool(written, AUTOMATIC, !mode.equals(NONE));
        List<String> included = paths(written, INCLUDED);
        List<String> excluded = paths(written, EXCLUDED);
        List<BsonValue> composites = Json.list(written, COMPOSITES);
        List<IndexDefinition> indexes = new ArrayList<>();
        if (!mode.equals(NONE)) {
            addDefaults(included, excluded);
            List<PathRule> rules = rules(included, excluded);
            if (rules.stream().anyMatch(PathRule::included)) {
                indexes.add(IndexDefinition.ofPaths(IndexDefinition.AUTOMATIC, rules));
            }
        } else if (!composites.isEmpty() || included.stream().anyMatch(path -> !path.equals(EVERYTHING))) {
            throw NoSqlException.badRequest("Paths cannot be indexed when the indexing mode is 'none'.");
        } else {
            included.clear();
            excluded.clear();
        }
        BsonDocument json = new BsonDocument(MODE, new BsonString(mode))
                .append(AUTOMATIC, BsonBoolean.valueOf(automatic))
                .append(INCLUDED, entries(included))
                .append(EXCLUDED, entries(excluded));
        if (!composites.isEmpty()) {
            List<CompositeIndex> declared =
                    composites.stream().map(CompositeIndex::read).toList();
            declared.stream().flatMap(index -> index.definition().stream()).forEach(indexes::add);
            json.put(
                    COMPOSITES,
                    new BsonArray(declared.stream().map(CompositeIndex::toJson).toList()));
        }
        for (String name : KEPT_AS_WRITTEN) {
            if (!Json.objects(written, name).isEmpty()) {
                json.put(name, written.getArray(name));
            }
        }
        // Without automatic indexing only the items that ask for it are indexed. An index here holds all items or none.
        return new IndexingPolicy(json, automatic ? indexes : List.of());
    }

    boolean isOff() {
        return json.getString(MODE).getValue().equals(NONE);
    }

    /** Puts this policy's indexes in the place of the last one's. */
    ContainerSettings applyTo(ContainerSettings settings) {
        Stream<IndexDefinition> others = settings.indexes().stream()
                .filter(index -> !index.name().equals(IndexDefinition.AUTOMATIC))
                .filter(index -> !index.name().startsWith(CompositeIndex.NAME_PREFIX));
        return settings.withIndexes(Stream.concat(others, indexes.stream()).toList());
    }

    private static List<String> paths(BsonDocument policy, String name) {
        List<BsonDocument> entries = Json.objects(policy, name);
        if (entries.size() > MAX_PATHS) {
            throw NoSqlException.badRequest("An indexing policy may have " + MAX_PATHS + " " + name + ".");
        }
        return entries.stream()
                .map(entry -> Json.requiredString(entry, PATH))
                .map(path -> path.equals("/") ? EVERYTHING : path)
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private static void addDefaults(List<String> included, List<String> excluded) {
        if (included.isEmpty() && !excluded.contains(EVERYTHING)) {
            included.add(EVERYTHING);
        }
        if (included.contains(EVERYTHING) == excluded.contains(EVERYTHING)) {
            throw NoSqlException.badRequest(
                    "The special mandatory indexing path \"/*\" must be either included or excluded.");
        }
        if (included.contains(EVERYTHING) && !included.contains(ETAG_PATH) && !excluded.contains(ETAG_PATH)) {
            excluded.add(ETAG_PATH);
        }
    }

    private static List<PathRule> rules(List<String> included, List<String> excluded) {
        return Stream.concat(
                        included.stream().flatMap(path -> rule(path, true)),
                        excluded.stream().flatMap(path -> rule(path, false)))
                .toList();
    }

    /** No rule for a system field, which core indexes, or not, by itself. */
    private static Stream<PathRule> rule(String path, boolean included) {
        List<Step> steps = PolicyPaths.steps(path);
        int last = steps.size() - 1;
        if (last < 0 || !(steps.get(last).is("*") || (steps.get(last).is("?") && last > 0))) {
            throw NoSqlException.badRequest("The indexing path '" + path + "' must end with /? or /*.");
        }
        List<String> names = new ArrayList<>();
        for (Step step : steps.subList(0, last)) {
            if (step.is("*") || step.is("?")) {
                throw PolicyPaths.invalid(path);
            }
            if (!step.is("[]")) {
                names.add(step.name());
            }
        }
        if (!names.isEmpty()) {
            String stored = SystemFields.RESERVED.stored(names.get(0));
            if (stored == null) {
                return Stream.empty();
            }
            names.set(0, stored);
        }
        return Stream.of(new PathRule(names, steps.get(last).is("*"), included));
    }

    private static BsonArray entries(List<String> paths) {
        return new BsonArray(paths.stream()
                .map(path -> new BsonDocument(PATH, new BsonString(path)))
                .toList());
    }
}
