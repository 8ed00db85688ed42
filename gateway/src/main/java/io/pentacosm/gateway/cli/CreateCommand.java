package io.pentacosm.gateway.cli;

import io.pentacosm.gateway.admin.Messages;
import io.pentacosm.gateway.admin.Operation;
import io.pentacosm.gateway.admin.Target;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "create",
        description = "Create a container or graph, and its database if that is missing.",
        footer = {
            "",
            "Without --partition-key, the key is /id.",
            "Example: pentacosm create social/friends --partition-key /pk"
        })
final class CreateCommand implements Runnable {
    @Parameters(paramLabel = Targets.LABEL, description = "Or DB alone, for a database.")
    private String name = "";

    @Mixin
    private final ContainerOptions container = new ContainerOptions();

    @Mixin
    private final ServerOptions server = new ServerOptions();

    private final Terminal terminal;

    CreateCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        Target target = Targets.databaseOrContainer(name);
        List<String> paths = Messages.strings(
                server.connect().call(Operation.CREATE, target, container.arguments()), "partitionKey");
        terminal.text()
                .printf(
                        "Created %s%s.%n",
                        target, paths.isEmpty() ? "" : ", partitioned by " + String.join(", ", paths));
    }
}
