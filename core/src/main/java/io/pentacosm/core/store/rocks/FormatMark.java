package io.pentacosm.core.store.rocks;

import com.google.common.primitives.Ints;
import io.pentacosm.core.catalog.StoreFormat;
import io.pentacosm.core.store.StoreOpenException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/** The format version again, in a file of its own, because merely opening RocksDB rewrites some of its files. */
final class FormatMark {
    private FormatMark() {}

    /** Refuses a folder of another format, and marks one that has no mark. The folder must be locked. */
    static void check(Path folder) throws IOException {
        Path mark = folder.resolve("format");
        if (!Files.exists(mark)) {
            Path draft = Files.writeString(
                    folder.resolve("format.draft"),
                    StoreFormat.VERSION + "\n",
                    StandardOpenOption.CREATE,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.SYNC);
            Files.move(draft, mark, StandardCopyOption.ATOMIC_MOVE);
        }
        Integer version = Ints.tryParse(Files.readString(mark).strip());
        if (version == null) {
            throw new StoreOpenException(
                    "The file " + mark + " is not Pentacosm's. Choose another folder with --data.", null);
        }
        StoreFormat.require(version);
    }
}
