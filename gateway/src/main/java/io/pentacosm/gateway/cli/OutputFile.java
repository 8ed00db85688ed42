package io.pentacosm.gateway.cli;

import io.pentacosm.core.error.CoreException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/** Writes a command's result. A file appears whole or not at all, so a failure never costs the earlier one. */
final class OutputFile {
    static final String STANDARD_OUTPUT = "-";

    /** Returns how much it wrote. */
    interface Content {
        long writeTo(OutputStream out) throws IOException;
    }

    private OutputFile() {}

    static long write(String name, Terminal terminal, Content content) {
        try {
            if (name.equals(STANDARD_OUTPUT)) {
                return content.writeTo(terminal.out());
            }
            Path path = Path.of(name).toAbsolutePath();
            if (!Files.exists(path) || Files.isRegularFile(path)) {
                return replace(Files.exists(path) ? path.toRealPath() : path, content);
            }
            try (OutputStream device = Files.newOutputStream(path)) {
                return content.writeTo(device);
            }
        } catch (NoSuchFileException | AccessDeniedException e) {
            throw CoreException.invalid("Cannot write " + name + ". Its folder is missing or read-only.");
        } catch (IOException e) {
            String where = name.equals(STANDARD_OUTPUT) ? "standard output" : name;
            throw CoreException.invalid("Writing to " + where + " stopped: " + e.getMessage());
        }
    }

    private static long replace(Path path, Content content) throws IOException {
        Path draft = Files.createTempFile(path.resolveSibling(""), ".pentacosm", null);
        draft.toFile().deleteOnExit();
        try {
            long amount;
            try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
                amount = content.writeTo(Channels.newOutputStream(channel));
                channel.force(true);
            }
            Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
            return amount;
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
