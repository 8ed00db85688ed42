package io.pentacosm.mongo.sort;

import static io.pentacosm.mongo.error.ErrorCode.OUT_OF_DISK_SPACE;
import static io.pentacosm.mongo.value.Values.doc;

import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.execution.Row;
import io.pentacosm.mongo.value.Values;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.bson.BsonDocument;
import org.bson.RawBsonDocument;

/** Sorted entries in a temporary file, which only its owner can read and which is gone once closed. */
final class SpilledRun implements Iterator<Sorter.Entry>, AutoCloseable {
    private final FileChannel file;
    private final int size;
    private DataInputStream input;
    private int remaining;

    SpilledRun(List<Sorter.Entry> entries) {
        try {
            file = FileChannel.open(
                    Files.createTempFile("pentacosm-sort", null),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException failure) {
            throw cannotSpill(failure);
        }
        input = new DataInputStream(new BufferedInputStream(Channels.newInputStream(file)));
        size = entries.size();
        remaining = size;
        try {
            write(entries);
        } catch (IOException failure) {
            close();
            throw cannotSpill(failure);
        }
    }

    private void write(List<Sorter.Entry> entries) throws IOException {
        DataOutputStream output = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file)));
        for (Sorter.Entry entry : entries) {
            BsonDocument metadata = new BsonDocument();
            metadata.putAll(entry.row().metadata());
            ByteBuffer bytes =
                    Values.bytes(doc("key", entry.key(), "document", entry.row().document(), "metadata", metadata));
            output.writeInt(bytes.remaining());
            output.write(bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
        }
        output.flush();
        file.position(0);
    }

    void rewind() {
        try {
            input = new DataInputStream(new BufferedInputStream(Channels.newInputStream(file.position(0))));
            remaining = size;
        } catch (IOException failure) {
            throw cannotSpill(failure);
        }
    }

    @Override
    public boolean hasNext() {
        return remaining > 0;
    }

    @Override
    public Sorter.Entry next() {
        try {
            remaining--;
            BsonDocument stored = new RawBsonDocument(input.readNBytes(input.readInt()));
            return new Sorter.Entry(
                    // Decoded once here, rather than at each comparison.
                    stored.getArray("key").stream().map(Values::deepCopy).toList(),
                    new Row(stored.getDocument("document"), Map.copyOf(stored.getDocument("metadata"))));
        } catch (IOException failure) {
            throw cannotSpill(failure);
        }
    }

    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException failure) {
            throw cannotSpill(failure);
        }
    }

    private static MongoError cannotSpill(IOException failure) {
        return OUT_OF_DISK_SPACE.error("A sort could not use its temporary file: " + failure.getMessage());
    }
}
