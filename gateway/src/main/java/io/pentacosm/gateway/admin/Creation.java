package io.pentacosm.gateway.admin;

import static io.pentacosm.gateway.admin.Messages.document;

import com.google.common.base.CharMatcher;
import io.pentacosm.core.Account;
import io.pentacosm.core.Container;
import io.pentacosm.core.catalog.ContainerSettings;
import io.pentacosm.core.catalog.DatabaseSettings;
import io.pentacosm.core.catalog.IndexDefinition;
import io.pentacosm.core.catalog.KeyLayout;
import io.pentacosm.core.catalog.Throughput;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.value.FieldPath;
import io.pentacosm.nosql.mapping.PolicyPaths;
import io.pentacosm.nosql.protocol.NoSqlException;
import java.util.List;
import java.util.Set;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.jspecify.annotations.Nullable;

/** Makes databases and containers as the NoSQL API would, so that they suit graphs too. */
final class Creation {
    private static final int MAX_KEY_PATHS = 3;
    private static final CharMatcher FORBIDDEN_IN_NAMES = CharMatcher.anyOf("/\\?#");

    private Creation() {}

    /** Takes {@code partitionKey}, a list of paths; {@code throughput}; and {@code autoscale}. */
    static BsonDocument create(Account account, Target target, BsonDocument arguments) {
        Throughput throughput = throughput(arguments);
        checkNames(account, target);
        if (target.container().isEmpty()) {
            if (!paths(arguments).isEmpty()) {
                throw CoreException.invalid("A database has no partition key. Name a container, as in shop/orders.");
            }
            account.createDatabase(
                    target.database(), DatabaseSettings.defaults().withThroughput(throughput));
            return document();
        }
        ContainerSettings settings = hashed(paths(arguments)).withThroughput(throughput);
        account.ensureDatabase(target.database()).createContainer(target.container(), settings);
        return document("partitionKey", partitionKeyOf(settings));
    }

    /** The container, made with these settings if it is missing. Where the user chose the key, it must have that one. */
    static Container ensure(Account account, Target target, ContainerSettings settings, boolean keyChosen) {
        Container container = account.findContainer(target.database(), target.container());
        if (container == null) {
            checkNames(account, target);
            container = account.ensureDatabase(target.database()).ensureContainer(target.container(), settings);
        }
        List<String> actual = partitionKeyOf(container.settings());
        if (keyChosen && !actual.equals(partitionKeyOf(settings))) {
            throw CoreException.invalid("%s exists, and is partitioned by %s. Leave out --partition-key."
                    .formatted(target, String.join(", ", actual)));
        }
        return container;
    }

    /** With no paths, the container is partitioned by id. */
    static ContainerSettings hashed(List<FieldPath> paths) {
        return ContainerSettings.of(KeyLayout.hashed(paths.isEmpty() ? List.of(FieldPath.ID) : paths, 2))
                .withIndex(IndexDefinition.automatic());
    }

    static @Nullable Throughput throughput(BsonDocument arguments) {
        int units = arguments.getNumber("throughput", new BsonInt32(0)).intValue();
        return units == 0
                ? null
                : new Throughput(
                        units,
                        arguments.getBoolean("autoscale", BsonBoolean.FALSE).getValue());
    }

    /** The paths in {@code partitionKey}. The leading slash may be left out. */
    static List<FieldPath> paths(BsonDocument arguments) {
        try {
            List<FieldPath> paths = Messages.strings(arguments, "partitionKey").stream()
                    .map(path -> PolicyPaths.field(path.startsWith("/") ? path : "/" + path))
                    .toList();
            if (paths.size() > MAX_KEY_PATHS
                    || paths.contains(FieldPath.MODIFIED)
                    || Set.copyOf(paths).size() < paths.size()) {
                throw CoreException.invalid("A partition key is up to three different paths of the item's own fields.");
            }
            return paths;
        } catch (NoSqlException badPath) {
            throw CoreException.invalid(String.valueOf(badPath.getMessage()));
        }
    }

    static List<String> partitionKeyOf(ContainerSettings settings) {
        return settings.keys().partition().stream().map(PolicyPaths::text).toList();
    }

    /** A database that another API made keeps whatever name that allowed. */
    private static void checkNames(Account account, Target target) {
        String newNames =
                (account.findDatabase(target.database()) == null ? target.database() : "") + target.container();
        if (target.database().isEmpty()) {
            throw CoreException.invalid("The database needs a name.");
        }
        if (FORBIDDEN_IN_NAMES.matchesAnyOf(newNames)) {
            throw CoreException.invalid("A name cannot hold any of / \\ ? #.");
        }
    }
}
