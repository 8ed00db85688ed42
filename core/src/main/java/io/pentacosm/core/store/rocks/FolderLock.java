package io.pentacosm.core.store.rocks;

import io.pentacosm.core.store.StoreOpenException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps a second server out of a data folder. The operating system releases it when the process dies. */
final class FolderLock implements AutoCloseable {
    /** Closing any channel to a file drops the process's lock on it, so this JVM must not even open a held one. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path folder;
    private final FileChannel channel;

    FolderLock(Path dataFolder) throws IOException {
        folder = Files.createDirectories(dataFolder).toRealPath();
        if (!HELD.add(folder)) {
            throw inUse(dataFolder);
        }
        try {
            channel = FileChannel.open(
                    folder.resolve("server.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        } catch (IOException unwritable) {
            HELD.remove(folder);
            throw unwritable;
        }
        if (channel.tryLock() == null) {
            close();
            throw inUse(dataFolder);
        }
    }

    private static StoreOpenException inUse(Path folder) {
        return new StoreOpenException(
                "Another server is using the data folder " + folder
                        + ". Stop it, or choose another folder with --data.",
                null);
    }

    @Override
    public void close() throws IOException {
        channel.close();
        HELD.remove(folder);
    }
}
