package io.pentacosm.gateway.transfer;

import com.google.common.io.Files;
import io.pentacosm.core.error.CoreException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Locale;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/**
 * A file to import, which can be read more than once.
 *
 * @param name what the user calls it
 * @param encoding of a file that has no byte order mark
 */
public record Source(String name, Path file, Charset encoding) {
    /** The text. Bytes that are not in the encoding fail the read, and are never replaced. */
    BufferedReader open() throws IOException {
        BOMInputStream bytes = BOMInputStream.builder()
                .setPath(file)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        Charset charset = bytes.hasBOM() ? Charset.forName(bytes.getBOMCharsetName()) : encoding;
        return new BufferedReader(new InputStreamReader(bytes, charset.newDecoder()));
    }

    String extension() {
        return Files.getFileExtension(name).toLowerCase(Locale.ROOT);
    }

    CoreException problem(String message) {
        return CoreException.invalid(name + ": " + message);
    }

    CoreException problem(long line, String message) {
        return CoreException.invalid(name + ", line " + line + ": " + message);
    }
}
