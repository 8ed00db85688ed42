package io.pentacosm.gateway.admin;

import static io.pentacosm.gateway.admin.Messages.document;

import io.pentacosm.cassandra.mapping.CopiedIndexes;
import io.pentacosm.core.Account;
import io.pentacosm.core.Container;
import io.pentacosm.core.Database;
import io.pentacosm.core.catalog.ContainerSettings;
import io.pentacosm.core.catalog.IndexDefinition;
import io.pentacosm.core.catalog.KeyLayout;
import io.pentacosm.core.catalog.Throughput;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.jobs.CopyProgress;
import io.pentacosm.core.throughput.Meter;
import io.pentacosm.core.value.FieldPath;
import io.pentacosm.gremlin.mapping.Adjacency;
import io.pentacosm.mongo.catalog.StoredCollection;
import java.util.List;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.bson.BsonString;

/** Starts and follows core's container copy. The target of each operation is the new container. */
record Copying(Account account) {
    /** Takes {@code fromDatabase} and {@code fromContainer}, and what {@link Creation} takes, or {@code shared}. */
    BsonDocument start(Target target, BsonDocument arguments) {
        Container source = account.container(
                arguments.getString("fromDatabase").getValue(),
                arguments.getString("fromContainer").getValue());
        Database database = account.findDatabase(target.database());
        ContainerSettings settings = CopiedIndexes.namedApart(
                settingsOfCopy(source.settings(), arguments),
                target.container(),
                database == null ? List.of() : database.containerDefinitions());
        Container existing = account.findContainer(target.database(), target.container());
        checkKeys(source, existing == null ? settings : existing.settings());
        Container copy = Creation.ensure(
                account, target, settings, !Creation.paths(arguments).isEmpty());
        account.startCopy(source, copy);
        return progress(target);
    }

    /** Gives {@code copied}, {@code total}, {@code done}, and any {@code failure}. */
    BsonDocument progress(Target target) {
        CopyProgress progress = account.copyProgress(target.in(account));
        if (progress == null) {
            throw CoreException.invalid("Nothing has been copied into " + target + ".");
        }
        BsonDocument answer = document("copied", progress.copied(), "total", progress.total(), "done", progress.done());
        return progress.failure() == null ? answer : answer.append("failure", new BsonString(progress.failure()));
    }

    private static ContainerSettings settingsOfCopy(ContainerSettings source, BsonDocument arguments) {
        Throughput throughput = Creation.throughput(arguments);
        boolean shared = arguments.getBoolean("shared", BsonBoolean.FALSE).getValue();
        return rekeyed(source, Creation.paths(arguments))
                .withThroughput(shared || throughput != null ? throughput : source.throughput());
    }

    private static ContainerSettings rekeyed(ContainerSettings source, List<FieldPath> paths) {
        if (paths.isEmpty()) {
            return source;
        }
        if (source.schema() == null) {
            KeyLayout keys = source.keys();
            return source.withKeys(new KeyLayout(paths, List.of(), keys.order(), keys.spelling(), 2));
        }
        ContainerSettings plain = Creation.hashed(paths);
        if (Creation.partitionKeyOf(plain).equals(Creation.partitionKeyOf(source))) {
            return source;
        }
        // A CQL table's key is part of its schema, so its copy under another key has none.
        return CopiedIndexes.dropped(source)
                .withSchema(null)
                .withKeys(plain.keys())
                .withIndex(IndexDefinition.automatic());
    }

    /** Refuses a copy whose items would all arrive, and yet not work. */
    private static void checkKeys(Container source, ContainerSettings copy) {
        KeyLayout from = source.settings().keys();
        KeyLayout to = copy.keys();
        boolean sameAddresses = from.partition().equals(to.partition())
                && from.idFields().equals(to.idFields())
                && from.spelling() == to.spelling();
        if (!sameAddresses && Adjacency.countEdges(source.reader(Meter.exempt())) > 0) {
            throw CoreException.invalid(
                    "A graph with edges cannot be copied under another key, since they name their vertices by the old one.");
        }
        if (!sameAddresses
                && !to.idIsPartition()
                && StoredCollection.optionsIn(copy).containsKey("capped")) {
            throw CoreException.invalid("A capped collection cannot have a shard key. Leave out --partition-key.");
        }
    }
}
