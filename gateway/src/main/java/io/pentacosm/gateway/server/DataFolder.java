package io.pentacosm.gateway.server;

import io.pentacosm.core.store.rocks.RocksStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;

/** What a data folder holds beside the store: the key, the certificate and the server's address. */
public record DataFolder(Path root) {
    public Path key() {
        return root.resolve("key");
    }

    public Path certificate() {
        return root.resolve("certificate.pem");
    }

    public Path certificateKey() {
        return root.resolve("certificate-key.pem");
    }

    /** Holds the running server's address, so that other commands find it whatever its port. */
    public Path url() {
        return root.resolve("url");
    }

    /** Whether the folder holds an account that no server has open. */
    public boolean isIdle() {
        return RocksStore.existsIn(root) && !RocksStore.isOpenIn(root);
    }

    /** Makes the folder if it is missing, open to its owner alone. */
    public void create() {
        try {
            if (!Files.isDirectory(root)) {
                Files.createDirectories(root);
                if (root.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                    Files.setPosixFilePermissions(root, PosixFilePermissions.fromString("rwx------"));
                }
            }
            Files.delete(Files.createTempFile(root, "probe", null));
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    /** The text of one of the folder's small files, if it is there. */
    public Optional<String> read(Path file) {
        try {
            return Files.exists(file) ? Optional.of(Files.readString(file).strip()) : Optional.empty();
        } catch (IOException e) {
            throw new StartException("Cannot read " + file + ". Run as the user who owns it.", e);
        }
    }

    /** Writes a small file whole or not at all. Like any temporary file, it is readable by its owner alone. */
    void write(Path file, String text) {
        try {
            Path draft = Files.createTempFile(root, "draft", null);
            Files.writeString(draft, text.strip() + "\n", StandardOpenOption.WRITE, StandardOpenOption.SYNC);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    private StartException unwritable(IOException cause) {
        return new StartException(
                "Cannot write to the data folder " + root
                        + ". Choose a writable folder with --data, or use --in-memory.",
                cause);
    }
}
