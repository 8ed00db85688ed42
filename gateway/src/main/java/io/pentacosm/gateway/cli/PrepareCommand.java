package io.pentacosm.gateway.cli;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.pentacosm.gateway.Pentacosm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** Starts and stops a throwaway server. The start script has the JVM archive the classes that this loads. */
@Command(name = "prepare", description = "Make later starts faster. Run it again after changing Java.")
final class PrepareCommand implements Callable<Integer> {
    @Override
    public Integer call() throws IOException {
        Path folder = Files.createTempDirectory("pentacosm");
        try {
            Pentacosm.inFolder(folder).start().close();
        } finally {
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
        }
        return 0;
    }
}
