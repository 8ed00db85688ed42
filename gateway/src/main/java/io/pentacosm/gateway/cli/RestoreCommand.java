package io.pentacosm.gateway.cli;

import io.pentacosm.core.backup.Backups;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.store.Store;
import io.pentacosm.core.store.rocks.RocksStore;
import io.pentacosm.gateway.server.DataFolder;
import io.pentacosm.gateway.server.StoreUrl;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "restore",
        description = "Fill a new data folder, or an empty PostgreSQL store, from a backup.",
        footer = {"", "No server may be running on it.", "Example: pentacosm restore monday.backup --data restored"})
final class RestoreCommand implements Runnable {
    @Parameters(paramLabel = "FILE", description = "Or - for standard input.")
    private String file = "";

    @Option(names = "--data", paramLabel = "DIR", description = "Default: ./" + ServeCommand.DEFAULT_FOLDER)
    private @Nullable Path data;

    @Option(names = "--store", paramLabel = "URL", description = "postgresql://USER:PASSWORD@HOST:PORT/DATABASE")
    private @Nullable String store;

    private final Terminal terminal;

    RestoreCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        if (data != null && store != null) {
            throw CoreException.invalid("Give only one of --data and --store.");
        }
        Path folder = Objects.requireNonNullElse(data, Path.of(ServeCommand.DEFAULT_FOLDER));
        try (var backup = InputFile.named(file, terminal)) {
            verify(backup);
            try (Store target = store != null ? new StoreUrl(store).open() : open(folder);
                    InputStream in = Files.newInputStream(backup.path())) {
                Backups.restore(in, target);
            }
        } catch (IOException e) {
            throw CoreException.invalid("The restore stopped: " + e.getMessage() + " Start again in a new place.");
        }
        terminal.report(
                "Restored. Serve it with: pentacosm serve " + (store != null ? "--store URL" : "--data " + folder));
    }

    private static Store open(Path folder) {
        new DataFolder(folder).create();
        return RocksStore.open(folder);
    }

    /** Reading it through checks its checksum, so that a damaged backup leaves nothing behind. */
    private static void verify(InputFile backup) {
        try (InputStream bytes = Files.newInputStream(backup.path());
                InputStream content = new GZIPInputStream(bytes, 1 << 16)) {
            content.transferTo(OutputStream.nullOutputStream());
        } catch (IOException e) {
            throw CoreException.invalid(backup.name() + " is not a Pentacosm backup, or is damaged or cut short.");
        }
    }
}
