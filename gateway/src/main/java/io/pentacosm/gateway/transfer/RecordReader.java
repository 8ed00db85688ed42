package io.pentacosm.gateway.transfer;

import java.io.IOException;
import java.util.List;
import org.bson.BsonDocument;

/** The records of a file. A bad one fails the read with a {@link Source#problem} that names its line. */
interface RecordReader {
    /** Hears of each record, and of the line that it starts on. */
    @FunctionalInterface
    interface Visitor {
        void visit(long line, BsonDocument record);
    }

    /** Reads the file from its start. */
    void forEach(Visitor visitor) throws IOException;

    /** What the reader has decided about the file, for the user to see. */
    default List<String> notes() {
        return List.of();
    }
}
