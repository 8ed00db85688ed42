package io.pentacosm.gateway.cli;

import io.pentacosm.core.backup.Backups;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.store.Store;
import io.pentacosm.core.store.StoreOpenException;
import io.pentacosm.core.store.rocks.RocksStore;
import io.pentacosm.gateway.server.DataFolder;
import io.pentacosm.gateway.server.Keys;
import io.pentacosm.gateway.server.StartException;
import io.pentacosm.gateway.server.StoreUrl;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "move",
        description = "Move a stopped server's account, whole, from its folder to an empty PostgreSQL store.",
        footer = {"", "The folder is left as it was."})
final class MoveCommand implements Callable<Integer> {
    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "The data folder. Default: ./" + ServeCommand.DEFAULT_FOLDER)
    private Path data = Path.of(ServeCommand.DEFAULT_FOLDER);

    @Option(
            names = "--to",
            required = true,
            paramLabel = "URL",
            description = "postgresql://USER:PASSWORD@HOST:PORT/DATABASE")
    private String to = "";

    private final Terminal terminal;

    MoveCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        StoreUrl url = new StoreUrl(to);
        if (!RocksStore.existsIn(data)) {
            throw new StartException("There is no account in " + data + ". Name its folder with --data.");
        }
        DataFolder folder = new DataFolder(data);
        try (Store source = RocksStore.open(data);
                Store target = url.open()) {
            Backups.transfer(source, target);
            folder.read(folder.key()).ifPresent(key -> Keys.share(target, key));
        } catch (StoreOpenException refused) {
            throw new StartException(String.valueOf(refused.getMessage()), refused);
        } catch (CoreException | IOException failure) {
            throw new StartException(
                    "The move stopped: " + failure.getMessage()
                            + " Drop the tables pentacosm_kv and pentacosm_head, and run it again.",
                    failure);
        }
        terminal.text().printf("The account is now in %s. Serve it with: pentacosm serve --store URL%n", url);
        return 0;
    }
}
