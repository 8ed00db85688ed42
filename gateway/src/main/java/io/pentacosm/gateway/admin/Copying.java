package io.pentacosm.gateway.admin;

import static io.pentacosm.gateway.admin.Messages.document;

import io.pentacosm.core.Account;
import io.pentacosm.core.Container;
import io.pentacosm.core.catalog.ContainerSettings;
import io.pentacosm.core.catalog.KeyLayout;
import io.pentacosm.core.catalog.Throughput;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.jobs.CopyProgress;
import io.pentacosm.core.value.FieldPath;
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
        ContainerSettings settings = settingsOfCopy(source.settings(), arguments);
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

    /** A CQL table's key is part of its schema, so its copy under another key has none. */
    private static ContainerSettings rekeyed(ContainerSettings source, List<FieldPath> paths) {
        if (paths.isEmpty()) {
            return source;
        }
        KeyLayout keys = source.keys();
        return source.schema() != null
                ? Creation.hashed(paths)
                : source.withKeys(new KeyLayout(paths, List.of(), keys.order(), keys.spelling(), 2));
    }
}
