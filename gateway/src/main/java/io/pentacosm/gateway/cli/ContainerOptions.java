package io.pentacosm.gateway.cli;

import io.pentacosm.core.error.CoreException;
import io.pentacosm.gateway.admin.Messages;
import java.util.ArrayList;
import java.util.List;
import org.bson.BsonDocument;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that describe a new container. */
final class ContainerOptions {
    @Option(
            names = "--partition-key",
            paramLabel = "PATH",
            split = ",",
            description = "Such as /city. Up to three paths make a hierarchical key.")
    private List<String> partitionKey = new ArrayList<>();

    @Option(names = "--throughput", paramLabel = "RU", description = "Request units per second, which are enforced.")
    private @Nullable Integer throughput;

    @Option(names = "--autoscale", description = "Make the throughput the maximum of autoscale.")
    private boolean autoscale;

    boolean hasThroughput() {
        return throughput != null;
    }

    BsonDocument arguments() {
        if (autoscale && throughput == null) {
            throw CoreException.invalid("--autoscale needs --throughput, its maximum.");
        }
        return Messages.document(
                "partitionKey",
                partitionKey,
                "throughput",
                throughput == null ? 0 : throughput,
                "autoscale",
                autoscale);
    }
}
