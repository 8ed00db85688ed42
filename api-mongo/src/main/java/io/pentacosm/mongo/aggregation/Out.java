package io.pentacosm.mongo.aggregation;

import static io.pentacosm.mongo.error.ErrorCode.ILLEGAL_OPERATION;
import static java.util.Objects.requireNonNullElse;

import io.pentacosm.core.catalog.ContainerSettings;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.value.FieldPath;
import io.pentacosm.mongo.catalog.Namespace;
import io.pentacosm.mongo.catalog.StoredCollection;
import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.execution.DocumentStream;
import io.pentacosm.mongo.expression.Specification;
import io.pentacosm.mongo.read.DataAccess;
import io.pentacosm.mongo.value.Arguments;
import io.pentacosm.mongo.write.Statement;
import java.util.List;
import java.util.UUID;
import org.bson.BsonString;
import org.bson.BsonValue;

/** {@code $out}: fills a new collection with the target's settings and indexes, then swaps it in, so a failure changes nothing. */
record Out(Destination destination, boolean validated) implements Stage {
    static Out parse(BsonValue operand, Scope scope) {
        if (operand instanceof BsonString name) {
            return new Out(new Destination("$out", null, name.getValue()), scope.validated());
        }
        Arguments arguments = new Arguments(
                        "$out", Specification.of("$out", operand, 16990).fields())
                .allowOnly("db", "coll", "timeseries");
        Destination destination =
                new Destination("$out", arguments.requiredString("db"), arguments.requiredString("coll"));
        if (arguments.document("timeseries") != null) {
            throw MongoError.unsupported("$out to a time series collection");
        }
        return new Out(destination, scope.validated());
    }

    @Override
    public DocumentStream apply(DocumentStream input, DataAccess data, Namespace namespace) {
        String database = requireNonNullElse(destination.database(), namespace.database());
        Namespace.checkDatabaseName(database);
        // A '$' in the database's name has the usual code, which resolve gives.
        if (!database.contains("$") && !new Namespace(database, destination.collection()).isWellFormed()) {
            throw ILLEGAL_OPERATION.error(
                    "error with target namespace: the name is too long or has a '$': " + destination.collection());
        }
        Namespace target = destination.resolve(data, namespace, 17385, 31321);
        return input.whenPulled(rows -> {
            replace(target, rows, data);
            return DocumentStream.of(List.of());
        });
    }

    private void replace(Namespace target, DocumentStream rows, DataAccess data) {
        StoredCollection old = data.namespaces().findNoView(target);
        if (old != null && old.isCapped()) {
            throw MongoError.at(17152, "namespace '" + target + "' is capped so it can't be used for $out");
        }
        ContainerSettings settings = old == null ? StoredCollection.settingsFor(FieldPath.ID) : old.settings();
        String stagingName = "tmp.agg_out." + UUID.randomUUID();
        StoredCollection staging = data.namespaces().ensure(target.sibling(stagingName), settings);
        try {
            Destination.write(rows, data, document -> Statement.insert(staging, document, validated));
            swapIn(staging, target, settings, data);
        } catch (RuntimeException failure) {
            staging.container().dropIfNamed(stagingName);
            throw failure;
        }
    }

    private static void swapIn(
            StoredCollection staging, Namespace target, ContainerSettings settings, DataAccess data) {
        // Refuses a view that has taken the name meanwhile.
        data.namespaces().findNoView(target);
        try {
            staging.container().replace(target.collection(), settings);
        } catch (CoreException failure) {
            throw failure.kind() == CoreException.Kind.ALREADY_EXISTS
                    ? MongoError.at(125, "The options or indexes of " + target + " changed while $out was running")
                    : failure;
        }
    }
}
