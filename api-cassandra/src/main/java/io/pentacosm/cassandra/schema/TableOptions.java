package io.pentacosm.cassandra.schema;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import io.pentacosm.cassandra.error.CqlException;
import io.pentacosm.cassandra.type.CollectionType;
import io.pentacosm.cassandra.type.CqlType;
import io.pentacosm.cassandra.type.NativeType;
import io.pentacosm.cassandra.type.Texts;
import io.pentacosm.cassandra.type.Value;
import io.pentacosm.core.catalog.ContainerSettings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.bson.BsonBinary;
import org.bson.BsonDocument;

/**
 * A table's options. Only {@code default_time_to_live} and {@code gc_grace_seconds} have an effect; the others tune
 * Cassandra's own storage, and are kept so that schemas move back and forth unchanged.
 */
public record TableOptions(Map<String, Value> given) {
    public static final int MAX_TTL_SECONDS = 20 * 365 * 24 * 60 * 60;
    public static final CollectionType TEXT_MAP =
            CollectionType.map(NativeType.TEXT, NativeType.TEXT).freeze();
    public static final TableOptions DEFAULTS = new TableOptions(Map.of());

    private static final String ATTRIBUTE = "cql";
    private static final String COMPACTION = "org.apache.cassandra.db.compaction.";
    private static final String COMPRESSION = "org.apache.cassandra.io.compress.";

    /** One option, in the order of DESCRIBE. */
    public record Option(String name, CqlType type, Value standard) {}

    public static final List<Option> ALL = List.of(
            simple("additional_write_policy", NativeType.TEXT, "99p"),
            simple("allow_auto_snapshot", NativeType.BOOLEAN, "true"),
            simple("bloom_filter_fp_chance", NativeType.DOUBLE, "0.01"),
            map("caching", Map.of("keys", "ALL", "rows_per_partition", "NONE")),
            simple("cdc", NativeType.BOOLEAN, "false"),
            simple("comment", NativeType.TEXT, ""),
            map(
                    "compaction",
                    Map.of(
                            "class",
                            COMPACTION + "SizeTieredCompactionStrategy",
                            "max_threshold",
                            "32",
                            "min_threshold",
                            "4")),
            map("compression", Map.of("chunk_length_in_kb", "16", "class", COMPRESSION + "LZ4Compressor")),
            simple("memtable", NativeType.TEXT, "default"),
            simple("crc_check_chance", NativeType.DOUBLE, "1.0"),
            simple("default_time_to_live", NativeType.INT, "0"),
            map("extensions", Map.of()),
            simple("gc_grace_seconds", NativeType.INT, "864000"),
            simple("incremental_backups", NativeType.BOOLEAN, "true"),
            simple("max_index_interval", NativeType.INT, "2048"),
            simple("memtable_flush_period_in_ms", NativeType.INT, "0"),
            simple("min_index_interval", NativeType.INT, "128"),
            simple("read_repair", NativeType.TEXT, "BLOCKING"),
            simple("speculative_retry", NativeType.TEXT, "99p"));

    private static final Map<String, Option> BY_NAME = Maps.uniqueIndex(ALL, Option::name);
    /** Schemas written for Cassandra 3, which Cosmos DB claims to be, still name these. */
    private static final Set<String> OBSOLETE = Set.of("read_repair_chance", "dclocal_read_repair_chance");

    /** Cosmos DB keeps times for each cell only where these ask for it. Here it always does. */
    private static final Set<String> CELL_LEVEL = Set.of(
            "cosmosdb_cell_level_timestamp",
            "cosmosdb_cell_level_timestamp_tombstones",
            "cosmosdb_cell_level_timetolive");

    private static Option simple(String name, NativeType type, String standard) {
        return new Option(name, type, Texts.parse(type, standard));
    }

    private static Option map(String name, Map<String, String> standard) {
        return new Option(name, TEXT_MAP, textMap(standard));
    }

    public static Value textMap(Map<String, String> entries) {
        return TEXT_MAP.assemble(entries.entrySet().stream()
                .flatMap(entry -> Stream.of(Value.of(entry.getKey()), Value.of(entry.getValue())))
                .toList());
    }

    public Value get(String name) {
        return given.getOrDefault(name, requireNonNull(BY_NAME.get(name)).standard());
    }

    public int defaultTtlSeconds() {
        return (int) get("default_time_to_live").asLong();
    }

    public int graceSeconds() {
        return (int) get("gc_grace_seconds").asLong();
    }

    /** These options, changed by a WITH clause. */
    public TableOptions with(Options options) {
        options.allowOnly(name -> BY_NAME.containsKey(name)
                || OBSOLETE.contains(name)
                || CELL_LEVEL.contains(name)
                || Options.isThroughput(name));
        for (String name : CELL_LEVEL) {
            if (!options.value(name, NativeType.BOOLEAN).map(Value::asBoolean).orElse(true)) {
                throw CqlException.unsupported(name + " = false");
            }
        }
        Map<String, Value> changed = new HashMap<>(given);
        for (Option option : ALL) {
            Optional<Value> value = option.type() instanceof NativeType simple
                    ? options.value(option.name(), simple).map(number -> checkRange(option, number))
                    : options.map(option.name()).map(entries -> textMap(completed(option.name(), entries)));
            value.ifPresent(present -> changed.put(option.name(), present));
        }
        if (given.isEmpty()
                && options.map("compaction")
                        .filter(map -> map.getOrDefault("class", "").endsWith("LeveledCompactionStrategy"))
                        .isPresent()) {
            changed.putIfAbsent("bloom_filter_fp_chance", Value.ofDouble(0.1));
        }
        return new TableOptions(changed);
    }

    private static Value checkRange(Option option, Value value) {
        boolean valid = option.type() == NativeType.INT
                ? value.asLong() >= 0
                        && (!option.name().equals("default_time_to_live") || value.asLong() <= MAX_TTL_SECONDS)
                : option.type() != NativeType.DOUBLE || (value.asDouble() >= 0 && value.asDouble() <= 1);
        if (!valid) {
            throw CqlException.configuration("The value of " + option.name() + " is out of range");
        }
        return value;
    }

    /** Fills in what Cassandra fills in, so that the schema reads back as it does there. */
    private static Map<String, String> completed(String option, Map<String, String> entries) {
        switch (option) {
            case "caching" -> {
                entries.putIfAbsent("keys", "NONE");
                entries.putIfAbsent("rows_per_partition", "NONE");
            }
            case "compaction" -> {
                if (entries.computeIfPresent("class", (key, name) -> name.contains(".") ? name : COMPACTION + name)
                        == null) {
                    throw CqlException.configuration("The compaction option needs a 'class'");
                }
                entries.putIfAbsent("max_threshold", "32");
                entries.putIfAbsent("min_threshold", "4");
            }
            case "compression" -> {
                if (entries.computeIfPresent("class", (key, name) -> name.contains(".") ? name : COMPRESSION + name)
                        != null) {
                    entries.putIfAbsent("chunk_length_in_kb", "16");
                }
            }
            default -> entries.clear();
        }
        return entries;
    }

    public static TableOptions of(ContainerSettings settings) {
        BsonDocument stored = settings.attributes().getDocument(ATTRIBUTE, new BsonDocument());
        return new TableOptions(Map.copyOf(
                Maps.transformValues(stored, value -> Value.of(value.asBinary().getData()))));
    }

    public ContainerSettings storeIn(ContainerSettings settings) {
        BsonDocument stored = new BsonDocument();
        given.forEach((name, value) -> stored.put(name, new BsonBinary(value.bytes())));
        return settings.withAttribute(ATTRIBUTE, stored);
    }
}
