package io.pentacosm.gateway.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pentacosm.core.mapping.JsonText;
import io.pentacosm.core.mapping.JsonView;
import io.pentacosm.gateway.admin.Admin;
import io.pentacosm.gateway.admin.Operation;
import io.pentacosm.gateway.admin.Target;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import org.bson.BsonDocument;
import org.bson.BsonValue;

/**
 * Exports one container, page by page. Items written meanwhile may or may not be included.
 *
 * @param plain whether to write values as the NoSQL API shows them, and so give up the types that JSON lacks
 */
public record Exporter(Admin admin, Target target, boolean plain, Progress progress) {
    private interface Sink {
        void accept(long index, BsonDocument record) throws IOException;
    }

    /** Returns the number of records. */
    public long writeTo(OutputStream out, Format format) throws IOException {
        Writer text = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
        long count = switch (format) {
            case JSONL -> forEach((index, record) -> text.write(json(record) + "\n"));
            case JSON -> writeArray(text);
            case CSV -> writeCsv(text, ',');
            case TSV -> writeCsv(text, '\t');
        };
        text.flush();
        return count;
    }

    private long writeArray(Writer text) throws IOException {
        long count = forEach((index, record) -> text.write((index == 0 ? "[\n" : ",\n") + json(record)));
        text.write(count == 0 ? "[]\n" : "\n]\n");
        return count;
    }

    private long writeCsv(Writer text, char delimiter) throws IOException {
        try (var csv = new CsvWriter()) {
            long count = forEach((index, record) -> csv.add(record));
            csv.writeTo(text, delimiter);
            return count;
        }
    }

    private String json(BsonDocument record) {
        return JsonText.text(plain ? record : ExtendedJson.wrapFields(record));
    }

    private long forEach(Sink sink) throws IOException {
        long count = 0;
        BsonDocument arguments = new BsonDocument();
        while (true) {
            BsonDocument page = admin.call(Operation.EXPORT, target, arguments);
            for (BsonValue record : page.getArray("records")) {
                sink.accept(count++, (plain ? JsonView.of(record) : record).asDocument());
            }
            progress.advance(count, page.getNumber("total").longValue());
            if (!page.containsKey("next")) {
                return count;
            }
            arguments.put("after", page.getBinary("next"));
        }
    }
}
