package io.pentacosm.gateway.cli;

import io.pentacosm.gateway.admin.AdminClient;
import io.pentacosm.gateway.admin.Operation;
import io.pentacosm.gateway.admin.Target;
import java.io.InputStream;
import org.bson.BsonDocument;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "backup",
        description = "Save a running server's whole account, as it is at one moment.",
        footer = {"", "The backup holds neither the key nor the certificate.", "Example: pentacosm backup monday.backup"
        })
final class BackupCommand implements Runnable {
    @Parameters(paramLabel = "FILE", description = "Or - for standard output.")
    private String file = "";

    @Mixin
    private final ServerOptions server = new ServerOptions();

    private final Terminal terminal;

    BackupCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        AdminClient admin = server.connect();
        long bytes = OutputFile.write(file, terminal, out -> {
            try (InputStream backup = admin.stream(Operation.BACKUP, Target.ACCOUNT, new BsonDocument())) {
                return backup.transferTo(out);
            }
        });
        terminal.report("Backed up the account in %s.".formatted(ProgressBar.count(bytes, "byte")));
    }
}
