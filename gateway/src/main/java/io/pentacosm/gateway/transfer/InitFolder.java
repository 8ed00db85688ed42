package io.pentacosm.gateway.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.io.MoreFiles;
import io.pentacosm.core.catalog.Resources;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.gateway.admin.Admin;
import io.pentacosm.gateway.admin.Target;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.bson.BsonDocument;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The files of {@code serve --init}: {@code DATABASE/CONTAINER.csv} or {@code DATABASE.CONTAINER.csv}, and the like for
 * JSON. {@code people@city.csv} is partitioned by {@code /city}. The account remembers each file that has been loaded
 * whole, so a restart never undoes later changes.
 */
public record InitFolder(Path folder, Admin admin, Resources loaded) {
    private static final Logger LOG = LoggerFactory.getLogger(InitFolder.class);

    public void load() {
        for (Path file : files()) {
            String name = nameOf(file);
            if (loaded.get(name) == null) {
                load(file);
                loaded.update(name, absent -> new BsonDocument());
            }
        }
    }

    private void load(Path file) {
        List<String> parts = Splitter.on('@').splitToList(MoreFiles.getNameWithoutExtension(file));
        Path within = folder.relativize(file);
        List<String> names = within.getNameCount() == 2
                ? List.of(within.getName(0).toString(), parts.get(0))
                : Splitter.on('.').limit(2).splitToList(parts.get(0));
        var source = new Source(file.toString(), file, UTF_8);
        if (names.size() < 2) {
            throw source.problem("The name gives no database. Call it DATABASE/" + within + ".");
        }
        var target = new Target(names.get(0), names.get(1));
        long count = Importer.run(
                admin, target, source, ImportOptions.partitionedBy(parts.subList(1, parts.size())), Progress.NONE);
        LOG.info("Loaded {} records into {}", count, target);
    }

    private List<Path> files() {
        if (!Files.isDirectory(folder)) {
            throw CoreException.invalid("--init names " + folder + ", which is not a folder.");
        }
        try (Stream<Path> all = Files.walk(folder, 2, FileVisitOption.FOLLOW_LINKS)) {
            return all.filter(Files::isRegularFile)
                    .filter(file -> Format.ofFile(file.toString()).isPresent())
                    .filter(file -> !("/" + nameOf(file)).contains("/."))
                    .sorted()
                    .toList();
        } catch (IOException | UncheckedIOException e) {
            throw CoreException.invalid("The folder " + folder + " cannot be read: " + e.getMessage());
        }
    }

    private String nameOf(Path file) {
        return folder.relativize(file).toString().replace('\\', '/');
    }
}
