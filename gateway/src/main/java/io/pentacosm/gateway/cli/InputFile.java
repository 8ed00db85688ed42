package io.pentacosm.gateway.cli;

import io.pentacosm.core.error.CoreException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file that can be read twice. Standard input and pipes cannot, so they are first saved to a temporary file. */
record InputFile(String name, Path path, boolean temporary) implements AutoCloseable {
    static InputFile named(String name, Terminal terminal) {
        boolean standardInput = name.equals("-");
        Path path = Path.of(name);
        if (!standardInput && Files.isRegularFile(path)) {
            return new InputFile(name, path, false);
        }
        if (!standardInput && (!Files.exists(path) || Files.isDirectory(path))) {
            throw CoreException.invalid(name + ": There is no such file.");
        }
        try (InputStream in = standardInput ? terminal.in() : Files.newInputStream(path)) {
            Path saved = Files.createTempFile("pentacosm-input", null);
            saved.toFile().deleteOnExit();
            try (OutputStream out = Files.newOutputStream(saved)) {
                in.transferTo(out);
            }
            return new InputFile(standardInput ? "standard input" : name, saved, true);
        } catch (IOException e) {
            throw CoreException.invalid("Cannot save " + name + " to a temporary file: " + e.getMessage());
        }
    }

    @Override
    public void close() {
        if (temporary) {
            path.toFile().delete();
        }
    }
}
