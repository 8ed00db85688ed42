package io.pentacosm.core.catalog;

import io.pentacosm.core.rule.Rule;
import io.pentacosm.core.value.FieldPath;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.bson.BsonArray;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonInt64;
import org.bson.BsonNull;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** The stored form of definitions, as BSON. Field names and enum names here are part of the stored format. */
final class DefinitionCodec {
    private DefinitionCodec() {}

    static BsonDocument encode(DatabaseDefinition database) {
        return new BsonDocument("id", new BsonInt32(database.id()))
                .append("name", new BsonString(database.name()))
                .append("throughput", optional(database.settings().throughput(), DefinitionCodec::encode))
                .append("attributes", database.settings().attributes())
                .append("modified", new BsonInt64(database.modifiedTicks()))
                .append("highestUnits", new BsonInt32(database.highestUnits()));
    }

    static DatabaseDefinition database(BsonDocument in) {
        DatabaseSettings settings = new DatabaseSettings(
                optional(in, "throughput", DefinitionCodec::throughput), in.getDocument("attributes"));
        return new DatabaseDefinition(
                number(in, "id"), text(in, "name"), settings, big(in, "modified"), number(in, "highestUnits"));
    }

    static BsonDocument encode(ContainerDefinition container) {
        BsonDocument fields = new BsonDocument();
        container.fields().forEach((name, kind) -> fields.put(name, new BsonString(kind.name())));
        return new BsonDocument("id", new BsonInt32(container.id()))
                .append("database", new BsonInt32(container.databaseId()))
                .append("name", new BsonString(container.name()))
                .append("settings", encode(container.settings()))
                .append("modified", new BsonInt64(container.modifiedTicks()))
                .append("highestUnits", new BsonInt32(container.highestUnits()))
                .append("shards", new BsonInt32(container.shardCount()))
                .append("partitions", array(container.partitions(), DefinitionCodec::encode))
                .append("indexes", encode(container.indexes()))
                .append("fields", fields);
    }

    static ContainerDefinition container(BsonDocument in) {
        Map<String, FieldKind> fields = new LinkedHashMap<>();
        in.getDocument("fields")
                .forEach((name, kind) ->
                        fields.put(name, FieldKind.valueOf(kind.asString().getValue())));
        return new ContainerDefinition(
                number(in, "id"),
                number(in, "database"),
                text(in, "name"),
                settings(in.getDocument("settings")),
                big(in, "modified"),
                number(in, "highestUnits"),
                number(in, "shards"),
                list(in, "partitions", DefinitionCodec::partition),
                indexSet(in.getDocument("indexes")),
                Collections.unmodifiableMap(fields));
    }

    private static BsonDocument encode(ContainerSettings settings) {
        return new BsonDocument("keys", encode(settings.keys()))
                .append("schema", optional(settings.schema(), DefinitionCodec::encode))
                .append("validator", optional(settings.validator(), DefinitionCodec::encode))
                .append("indexes", array(settings.indexes(), DefinitionCodec::encode))
                .append("expiry", encode(settings.expiry()))
                .append("throughput", optional(settings.throughput(), DefinitionCodec::encode))
                .append("historyMillis", new BsonInt64(settings.history().toMillis()))
                .append("attributes", settings.attributes());
    }

    private static ContainerSettings settings(BsonDocument in) {
        return new ContainerSettings(
                keys(in.getDocument("keys")),
                optional(in, "schema", DefinitionCodec::rule),
                optional(in, "validator", DefinitionCodec::rule),
                list(in, "indexes", DefinitionCodec::index),
                expiry(in.getDocument("expiry")),
                optional(in, "throughput", DefinitionCodec::throughput),
                Duration.ofMillis(big(in, "historyMillis")),
                in.getDocument("attributes"));
    }

    private static BsonDocument encode(KeyLayout keys) {
        return new BsonDocument("partition", array(keys.partition(), DefinitionCodec::encode))
                .append("id", array(keys.idFields(), DefinitionCodec::encode))
                .append("order", new BsonString(keys.order().name()))
                .append("spelling", new BsonString(keys.spelling().name()))
                .append("hash", new BsonInt32(keys.hashVersion()));
    }

    private static KeyLayout keys(BsonDocument in) {
        return new KeyLayout(
                list(in, "partition", DefinitionCodec::path),
                list(in, "id", DefinitionCodec::path),
                KeyLayout.Order.valueOf(text(in, "order")),
                KeyLayout.Spelling.valueOf(text(in, "spelling")),
                number(in, "hash"));
    }

    private static BsonDocument encode(IndexDefinition index) {
        return new BsonDocument("name", new BsonString(index.name()))
                .append(
                        "fields",
                        array(
                                index.fields(),
                                field -> encode(field.path())
                                        .append("descending", BsonBoolean.valueOf(field.descending()))))
                .append(
                        "paths",
                        array(
                                index.paths(),
                                rule -> new BsonDocument("names", array(rule.names(), BsonString::new))
                                        .append("subtree", BsonBoolean.valueOf(rule.subtree()))
                                        .append("included", BsonBoolean.valueOf(rule.included()))))
                .append("unique", new BsonString(index.uniqueness().name()))
                .append("sparse", BsonBoolean.valueOf(index.sparse()))
                .append("filter", optional(index.filter(), DefinitionCodec::encode))
                .append("termMaker", optional(index.termMaker(), DefinitionCodec::encode))
                .append("attributes", index.attributes());
    }

    private static IndexDefinition index(BsonDocument in) {
        return new IndexDefinition(
                text(in, "name"),
                list(in, "fields", field -> new IndexDefinition.Field(path(field), flag(field, "descending"))),
                list(in, "paths", rule -> new PathRule(names(rule), flag(rule, "subtree"), flag(rule, "included"))),
                IndexDefinition.Uniqueness.valueOf(text(in, "unique")),
                flag(in, "sparse"),
                optional(in, "filter", DefinitionCodec::rule),
                optional(in, "termMaker", DefinitionCodec::rule),
                in.getDocument("attributes"));
    }

    private static BsonDocument encode(IndexSet indexes) {
        return new BsonDocument("version", new BsonInt64(indexes.version()))
                .append("nextId", new BsonInt32(indexes.nextId()))
                .append(
                        "all",
                        array(
                                indexes.all(),
                                index -> encode(index.definition())
                                        .append("id", new BsonInt32(index.id()))
                                        .append("ready", BsonBoolean.valueOf(index.ready()))))
                .append(
                        "retired",
                        array(
                                indexes.retired(),
                                retired ->
                                        encode(retired.rules()).append("until", new BsonInt64(retired.untilMillis()))));
    }

    private static IndexSet indexSet(BsonDocument in) {
        return new IndexSet(
                big(in, "version"),
                number(in, "nextId"),
                list(in, "all", state -> new IndexState(number(state, "id"), index(state), flag(state, "ready"))),
                list(in, "retired", retired -> new IndexSet.RetiredRules(expiry(retired), big(retired, "until"))));
    }

    private static BsonDocument encode(ExpiryRules rules) {
        return new BsonDocument("defaultSeconds", optional(rules.defaultSeconds(), BsonInt32::new))
                .append(
                        "byField",
                        array(
                                rules.byField(),
                                rule -> encode(rule.path())
                                        .append("name", new BsonString(rule.name()))
                                        .append("seconds", new BsonInt64(rule.seconds()))
                                        .append("filter", optional(rule.filter(), DefinitionCodec::encode))));
    }

    private static ExpiryRules expiry(BsonDocument in) {
        return new ExpiryRules(
                in.isNull("defaultSeconds") ? null : number(in, "defaultSeconds"),
                list(
                        in,
                        "byField",
                        rule -> new ExpiryRules.ByField(
                                text(rule, "name"),
                                path(rule),
                                big(rule, "seconds"),
                                optional(rule, "filter", DefinitionCodec::rule))));
    }

    private static BsonDocument encode(PhysicalPartition partition) {
        return new BsonDocument("id", new BsonInt32(partition.id()))
                .append("from", new BsonInt32(partition.fromBucket()))
                .append("to", new BsonInt32(partition.toBucket()))
                .append("parents", array(partition.parents(), BsonInt32::new));
    }

    private static PhysicalPartition partition(BsonDocument in) {
        List<Integer> parents = in.getArray("parents").stream()
                .map(parent -> parent.asInt32().getValue())
                .toList();
        return new PhysicalPartition(number(in, "id"), number(in, "from"), number(in, "to"), parents);
    }

    private static BsonDocument encode(FieldPath path) {
        return new BsonDocument("source", new BsonString(path.source().name()))
                .append("names", array(path.names(), BsonString::new));
    }

    private static FieldPath path(BsonDocument in) {
        return new FieldPath(FieldPath.Source.valueOf(text(in, "source")), names(in));
    }

    private static BsonDocument encode(Rule rule) {
        return new BsonDocument("language", new BsonString(rule.language())).append("source", rule.source());
    }

    private static Rule rule(BsonDocument in) {
        return new Rule(text(in, "language"), in.getDocument("source"));
    }

    private static BsonDocument encode(Throughput throughput) {
        return new BsonDocument("units", new BsonInt32(throughput.units()))
                .append("autoscale", BsonBoolean.valueOf(throughput.autoscale()));
    }

    private static Throughput throughput(BsonDocument in) {
        return new Throughput(number(in, "units"), flag(in, "autoscale"));
    }

    private static <T> BsonValue optional(@Nullable T value, Function<T, BsonValue> encoder) {
        return value == null ? BsonNull.VALUE : encoder.apply(value);
    }

    private static <T> @Nullable T optional(BsonDocument in, String name, Function<BsonDocument, T> decoder) {
        return in.isNull(name) ? null : decoder.apply(in.getDocument(name));
    }

    private static <T> BsonArray array(List<T> values, Function<T, BsonValue> encoder) {
        return new BsonArray(values.stream().map(encoder).toList());
    }

    private static <T> List<T> list(BsonDocument in, String name, Function<BsonDocument, T> decoder) {
        return in.getArray(name).stream()
                .map(BsonValue::asDocument)
                .map(decoder)
                .toList();
    }

    private static List<String> names(BsonDocument in) {
        return in.getArray("names").stream()
                .map(name -> name.asString().getValue())
                .toList();
    }

    private static String text(BsonDocument in, String name) {
        return in.getString(name).getValue();
    }

    private static int number(BsonDocument in, String name) {
        return in.getInt32(name).getValue();
    }

    private static long big(BsonDocument in, String name) {
        return in.getInt64(name).getValue();
    }

    private static boolean flag(BsonDocument in, String name) {
        return in.getBoolean(name).getValue();
    }
}
