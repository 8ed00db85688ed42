package io.pentacosm.gateway.transfer;

import io.pentacosm.core.mapping.JsonText;
import io.pentacosm.core.value.Documents;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.QuoteMode;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.bson.RawBsonDocument;
import org.jspecify.annotations.Nullable;

/** Writes records as CSV that imports as the same values. They wait in a temporary file until the header is known. */
final class CsvWriter implements Closeable {
    private final Map<String, Column> columns = new LinkedHashMap<>();
    private final FileChannel spool;
    private final DataOutputStream waiting;
    private long count;

    CsvWriter() throws IOException {
        spool = FileChannel.open(
                Files.createTempFile("pentacosm-export", null),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
        waiting = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(spool)));
    }

    void add(BsonDocument record) throws IOException {
        record.forEach(
                (name, value) -> columns.computeIfAbsent(name, Column::new).see(value));
        byte[] bytes = Documents.bytes(record);
        waiting.writeInt(bytes.length);
        waiting.write(bytes);
        count++;
    }

    void writeTo(Writer text, char delimiter) throws IOException {
        waiting.flush();
        var records = new DataInputStream(new BufferedInputStream(Channels.newInputStream(spool.position(0))));
        // A lone column shows no delimiter, so a reader could take any punctuation in its cells for one.
        QuoteMode quotes = columns.size() == 1 ? QuoteMode.ALL : QuoteMode.MINIMAL;
        var printer = new CSVPrinter(
                text,
                CSVFormat.RFC4180
                        .builder()
                        .setDelimiter(delimiter)
                        .setQuoteMode(quotes)
                        .get());
        printer.printRecord(columns.values().stream().map(Column::heading));
        for (long index = 0; index < count; index++) {
            BsonDocument record = Documents.fields(new RawBsonDocument(records.readNBytes(records.readInt())));
            printer.printRecord(columns.values().stream().map(column -> column.cell(record.get(column.name))));
        }
    }

    @Override
    public void close() throws IOException {
        spool.close();
    }

    /** Learns the plainest way to write a column that import reads back exactly. */
    private static final class Column {
        private final String name;
        private final ColumnGuess guess = new ColumnGuess(EnumSet.of(DecimalMark.POINT));
        private boolean texts = true;
        private boolean dates = true;
        private boolean numbers = true;
        private boolean booleans = true;
        private boolean needsType;

        Column(String name) {
            this.name = name;
            needsType = name.isEmpty()
                    || !name.equals(name.strip())
                    || ColumnType.needsShield(name)
                    || ColumnType.statedBy(name).isPresent();
        }

        void see(BsonValue value) {
            texts &= value instanceof BsonString text && !text.getValue().isBlank();
            dates &= value.isDateTime();
            booleans &= value.isBoolean();
            numbers &= value.isNumber() && value.equals(DecimalMark.POINT.parse(JsonText.text(value)));
            if (texts) {
                String text = value.asString().getValue();
                guess.see(0, text);
                // A row that repeats the header would be taken for one.
                needsType |= ColumnType.needsShield(text) || text.equals(name);
            }
        }

        String heading() {
            ColumnType type = type();
            return type == null ? name : type.heading(name);
        }

        String cell(@Nullable BsonValue value) {
            ColumnType type = type();
            if (value == null) {
                return "";
            }
            if (type != null) {
                return type.write(value);
            }
            return value instanceof BsonString text ? text.getValue() : JsonText.text(value);
        }

        private @Nullable ColumnType type() {
            boolean readAsText = ColumnGuess.isAlwaysText(name);
            if (texts) {
                return needsType || !(readAsText || guess.isText()) ? ColumnType.TEXT : null;
            }
            if (dates) {
                return ColumnType.DATE;
            }
            return (numbers || booleans) && !needsType && !readAsText ? null : ColumnType.JSON;
        }
    }
}
