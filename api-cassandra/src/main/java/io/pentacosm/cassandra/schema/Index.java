package io.pentacosm.cassandra.schema;

import com.google.common.base.Ascii;
import io.pentacosm.cassandra.type.Names;
import io.pentacosm.core.catalog.IndexDefinition;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.bson.BsonDocument;
import org.bson.BsonString;

/**
 * An index that CQL made. Its class matters only to Cassandra's rules: one kind of index serves all.
 *
 * @param className empty for the default kind; otherwise a name of the storage-attached index
 */
public record Index(String name, String column, Part part, String className, Map<String, String> options) {
    public static final String SIMILARITY = "similarity_function";

    private static final String ATTRIBUTE = "cql";

    /** What of the column is indexed. */
    public enum Part {
        VALUE,
        FULL,
        VALUES,
        KEYS,
        ENTRIES
    }

    public boolean isStorageAttached() {
        return !className.isEmpty();
    }

    /** As it stands between the parentheses of CREATE INDEX. */
    public String target() {
        return part == Part.VALUE
                ? Names.quote(column)
                : Ascii.toLowerCase(part.name()) + "(" + Names.quote(column) + ")";
    }

    public BsonDocument toAttributes() {
        return new BsonDocument(
                ATTRIBUTE,
                new BsonDocument("column", new BsonString(column))
                        .append("part", new BsonString(part.name()))
                        .append("class", new BsonString(className))
                        .append("options", Stored.ofTexts(options)));
    }

    /** The CQL indexes among a container's. */
    public static List<Index> among(List<IndexDefinition> definitions) {
        List<Index> indexes = new ArrayList<>();
        for (IndexDefinition definition : definitions) {
            if (definition.attributes().get(ATTRIBUTE) instanceof BsonDocument stored) {
                indexes.add(new Index(
                        definition.name(),
                        Stored.text(stored, "column"),
                        Part.valueOf(Stored.text(stored, "part")),
                        Stored.text(stored, "class"),
                        Stored.texts(stored.getDocument("options"))));
            }
        }
        indexes.sort(Comparator.comparing(Index::name));
        return indexes;
    }

    /** The wanted name without what a name may not hold, and numbered if that is taken. */
    public static String freeName(String wanted, Predicate<String> isTaken) {
        String base = wanted.replaceAll("\\W", "");
        return Stream.iterate(0, i -> i + 1)
                .map(i -> i == 0 ? base : base + "_" + i)
                .filter(isTaken.negate())
                .findFirst()
                .orElseThrow();
    }
}
