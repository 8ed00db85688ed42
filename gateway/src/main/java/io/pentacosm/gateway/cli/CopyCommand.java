package io.pentacosm.gateway.cli;

import io.pentacosm.core.error.CoreException;
import io.pentacosm.gateway.admin.Admin;
import io.pentacosm.gateway.admin.Operation;
import io.pentacosm.gateway.admin.Target;
import java.util.concurrent.Callable;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.bson.BsonString;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "copy",
        description = "Copy a container, while it is in use, to one with another partition key or throughput.",
        footer = {
            "",
            "The server does the work, and goes on if this command is stopped. Run it again to follow",
            "the copy, or to take in the changes made since it ended.",
            "Example: pentacosm copy shop/orders shop/orders2 --partition-key /customer"
        })
final class CopyCommand implements Callable<Integer> {
    private static final int POLL_MILLIS = 200;

    @Parameters(index = "0", paramLabel = "FROM", description = Targets.LABEL)
    private String from = "";

    @Parameters(index = "1", paramLabel = "TO", description = "An empty container, or one to make like FROM.")
    private String to = "";

    @Mixin
    private final ContainerOptions container = new ContainerOptions();

    @Option(names = "--shared", description = "Give the copy no throughput of its own, so that it uses its database's.")
    private boolean shared;

    @Mixin
    private final ServerOptions server = new ServerOptions();

    private final Terminal terminal;

    CopyCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws InterruptedException {
        if (shared && container.hasThroughput()) {
            throw CoreException.invalid("Give only one of --throughput and --shared.");
        }
        Target source = Targets.container(from);
        Target target = Targets.container(to);
        Admin admin = server.connect();
        BsonDocument arguments = container
                .arguments()
                .append("fromDatabase", new BsonString(source.database()))
                .append("fromContainer", new BsonString(source.container()))
                .append("shared", BsonBoolean.valueOf(shared));
        long copied = follow(admin, target, admin.call(Operation.COPY, target, arguments));
        terminal.report("Copied %s from %s to %s.".formatted(ProgressBar.count(copied, "item"), source, target));
        return 0;
    }

    private long follow(Admin admin, Target target, BsonDocument first) throws InterruptedException {
        try (var bar = new ProgressBar(terminal)) {
            for (BsonDocument state = first;
                    ;
                    state = admin.call(Operation.COPY_PROGRESS, target, new BsonDocument())) {
                if (state.containsKey("failure")) {
                    throw CoreException.invalid(
                            "The copy stopped: " + state.getString("failure").getValue());
                }
                long copied = state.getNumber("copied").longValue();
                bar.advance(copied, state.getNumber("total").longValue());
                if (state.getBoolean("done").getValue()) {
                    return copied;
                }
                Thread.sleep(POLL_MILLIS);
            }
        }
    }
}
