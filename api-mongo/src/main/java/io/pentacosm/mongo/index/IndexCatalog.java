package io.pentacosm.mongo.index;

import static io.pentacosm.mongo.error.ErrorCode.CANNOT_CREATE_INDEX;
import static io.pentacosm.mongo.error.ErrorCode.INDEX_KEY_SPECS_CONFLICT;
import static io.pentacosm.mongo.error.ErrorCode.INDEX_OPTIONS_CONFLICT;
import static io.pentacosm.mongo.value.Values.doc;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableList;
import io.pentacosm.core.catalog.ContainerSettings;
import io.pentacosm.core.catalog.ExpiryRules;
import io.pentacosm.core.catalog.Extensions;
import io.pentacosm.core.catalog.IndexDefinition;
import io.pentacosm.core.rule.Rule;
import io.pentacosm.core.value.Documents;
import io.pentacosm.core.value.FieldPath;
import io.pentacosm.mongo.collation.Collations;
import io.pentacosm.mongo.error.ErrorCode;
import io.pentacosm.mongo.error.Failures;
import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.execution.QueryContext;
import io.pentacosm.mongo.execution.TimeLimit;
import io.pentacosm.mongo.filter.Filter;
import io.pentacosm.mongo.mapping.DocumentMapping;
import io.pentacosm.mongo.value.Values;
import java.util.List;
import java.util.Set;
import org.bson.BsonDocument;
import org.jspecify.annotations.Nullable;

/** Keeps indexes, and the expiry rules of TTL indexes, in a container's settings. */
public final class IndexCatalog {
    private static final int MAX_INDEXES = 64;
    private static final String TERMS = "mongo.terms";
    private static final String FILTER = "mongo.filter";
    /** The options that decide an index's terms. Changing any other does not rebuild it. */
    private static final Set<String> TERM_OPTIONS = Set.of(
            "key",
            "name",
            "collation",
            "sparse",
            "unique",
            "prepareUnique",
            "weights",
            "default_language",
            "language_override",
            "min",
            "max");

    private IndexCatalog() {}

    public static void register(Extensions extensions) {
        extensions.termMakers().register(TERMS, source -> new IndexTerms(new IndexSpec(source)));
        extensions.predicates().register(FILTER, source -> {
            Filter filter = Filter.parse(
                    source.getDocument("filter"),
                    QueryContext.start(TimeLimit.none())
                            .withCollation(Collations.parse(source.getDocument("collation"))));
            return item -> Failures.asRule(() -> filter.matches(DocumentMapping.viewAlone(item)));
        });
    }

    /** Adds the index unless it is there already, and refuses one that clashes with another. */
    public static ContainerSettings add(ContainerSettings settings, IndexSpec index) {
        List<IndexSpec> existing = IndexSpec.allIn(settings);
        for (IndexSpec other : existing) {
            boolean sameName = other.name().equals(index.name());
            boolean equivalent = other.isEquivalentTo(index);
            if (sameName && equivalent && other.hasOptionsOf(index)) {
                return settings;
            }
            if (sameName && !equivalent) {
                throw conflict(
                        INDEX_KEY_SPECS_CONFLICT,
                        "An existing index has the same name as the requested index.",
                        index,
                        other);
            }
            if (equivalent || (other.kind() == IndexSpec.Kind.TEXT && index.kind() == IndexSpec.Kind.TEXT)) {
                throw conflict(
                        INDEX_OPTIONS_CONFLICT,
                        "An equivalent index already exists with a different name or options.",
                        index,
                        other);
            }
        }
        if (settings.indexes().stream().anyMatch(other -> other.name().equals(index.name()))) {
            throw INDEX_KEY_SPECS_CONFLICT.error("Another API has made an index named " + index.name());
        }
        if (existing.size() >= MAX_INDEXES) {
            throw CANNOT_CREATE_INDEX.error("add index fails, too many indexes: the most is " + MAX_INDEXES);
        }
        return put(settings, index);
    }

    private static MongoError conflict(ErrorCode code, String message, IndexSpec index, IndexSpec other) {
        return code.error(message + " Requested index: " + Values.quote(index.document()) + ", existing index: "
                + Values.quote(other.document()));
    }

    /** Adds the index in place of any of its name. */
    public static ContainerSettings put(ContainerSettings settings, IndexSpec index) {
        ExpiryRules rules = withoutExpiry(settings.expiry(), index);
        Long seconds = index.expireAfterSeconds();
        if (seconds != null && isDefaultExpiry(index)) {
            rules = new ExpiryRules(seconds.intValue(), rules.byField());
        } else if (seconds != null) {
            FieldPath path = isOnModifiedTime(index)
                    ? FieldPath.MODIFIED
                    : DocumentMapping.storedPath(index.paths().get(0));
            if (path == null || seconds < 0) {
                throw MongoError.unsupported(
                        "This TTL index on " + index.paths().get(0));
            }
            rules = new ExpiryRules(
                    rules.defaultSeconds(),
                    ImmutableList.<ExpiryRules.ByField>builder()
                            .addAll(rules.byField())
                            .add(new ExpiryRules.ByField(index.name(), path, seconds, filterOf(index)))
                            .build());
        }
        return settings.withIndex(definitionOf(index)).withExpiry(rules);
    }

    public static ContainerSettings remove(ContainerSettings settings, IndexSpec index) {
        return settings.withoutIndex(index.name()).withExpiry(withoutExpiry(settings.expiry(), index));
    }

    /** Cosmos DB's index on {@code _ts} counts from the last write. */
    public static boolean isOnModifiedTime(IndexSpec index) {
        return index.key().keySet().equals(Set.of("_ts"));
    }

    /** Such an index is the container's default time to live, which a document's {@code ttl} field overrides. */
    private static boolean isDefaultExpiry(IndexSpec index) {
        return isOnModifiedTime(index)
                && index.partialFilter() == null
                && requireNonNullElse(index.expireAfterSeconds(), 0L) != 0;
    }

    private static ExpiryRules withoutExpiry(ExpiryRules rules, IndexSpec index) {
        return new ExpiryRules(
                isDefaultExpiry(index) ? null : rules.defaultSeconds(),
                rules.without(index.name()).byField());
    }

    private static IndexDefinition definitionOf(IndexSpec index) {
        IndexDefinition definition = index.kind() == IndexSpec.Kind.WILDCARD
                ? IndexDefinition.ofPaths(index.name(), SpecialIndexes.wildcardRules(index))
                : ofFields(index).withFilter(filterOf(index));
        return definition
                .unique(
                        index.is("unique") || index.isId()
                                ? IndexDefinition.Uniqueness.CONTAINER
                                : index.is("prepareUnique")
                                        ? IndexDefinition.Uniqueness.NEW_TERMS
                                        : IndexDefinition.Uniqueness.NONE)
                .withAttributes(doc(IndexSpec.ATTRIBUTE, index.document()));
    }

    private static IndexDefinition ofFields(IndexSpec index) {
        IndexTerms terms = new IndexTerms(index);
        IndexDefinition definition = IndexDefinition.ofFields(index.name(), terms.fields());
        BsonDocument source = Documents.fields(index.document());
        source.keySet().retainAll(TERM_OPTIONS);
        return terms.isCoresOwn()
                ? definition.withSparse(index.is("sparse"))
                : definition.withTermMaker(new Rule(TERMS, source));
    }

    private static @Nullable Rule filterOf(IndexSpec index) {
        return index.partialFilter() == null
                ? null
                : new Rule(
                        FILTER,
                        doc(
                                "filter",
                                index.partialFilter(),
                                "collation",
                                index.collation().specification()));
    }
}
