package io.pentacosm.gateway.transfer;

import static io.pentacosm.gateway.admin.Messages.document;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.value.Documents;
import io.pentacosm.gateway.admin.Admin;
import io.pentacosm.gateway.admin.Messages;
import io.pentacosm.gateway.admin.Operation;
import io.pentacosm.gateway.admin.Target;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.bson.BsonArray;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.bson.RawBsonDocument;

/**
 * Imports one file. It is read through once before anything is written, so that a malformed file changes nothing, and
 * then again to send its records in batches.
 */
public final class Importer {
    private static final int BATCH_RECORDS = 500;
    private static final int BATCH_BYTES = 1 << 20;
    private static final int MAX_RECORD_BYTES = 16 << 20;
    private static final List<String> ID_FIELDS = List.of("id", "_id", "RowKey");
    private static final Set<String> WORKBOOKS = Set.of("xlsx", "xls", "ods", "numbers");
    private static final Set<String> ARCHIVES = Set.of("gz", "zip", "bz2", "xz", "zst");

    private final Admin admin;
    private final Target target;
    private final Source source;
    private final ImportOptions options;
    private final Progress progress;
    private final List<String> firstFields = new ArrayList<>();
    private final List<String> unseenKeyFields = new ArrayList<>();
    private final BsonArray batch = new BsonArray();
    private final List<Long> batchLines = new ArrayList<>();
    private final BsonDocument arguments = new BsonDocument("records", batch);
    private int batchBytes;
    private long total;
    private long written;
    private long idsMade;

    private Importer(Admin admin, Target target, Source source, ImportOptions options, Progress progress) {
        this.admin = admin;
        this.target = target;
        this.source = source;
        this.options = options;
        this.progress = progress;
        options.partitionKey().forEach(path -> unseenKeyFields.add(topField(path)));
    }

    /** Returns the number of records. One whose key is already in the container replaces that item. */
    public static long run(Admin admin, Target target, Source source, ImportOptions options, Progress progress) {
        try {
            return new Importer(admin, target, source, options, progress).run();
        } catch (CharacterCodingException e) {
            throw source.problem("This is not " + source.encoding()
                    + " text. Save it as UTF-8, or name its encoding, as in --encoding windows-1252.");
        } catch (NoSuchFileException e) {
            throw source.problem("There is no such file.");
        } catch (IOException e) {
            throw source.problem("The file cannot be read: " + e);
        }
    }

    private long run() throws IOException {
        RecordReader records = open();
        records.forEach((line, record) -> check(line, withId(line, record)));
        checkPartitionKey();
        if (begin() && records instanceof CsvRecords csv) {
            csv.stopGuessing();
            arguments.put("cells", BsonBoolean.TRUE);
        }
        records.notes().forEach(progress::note);
        records.forEach((line, record) -> add(line, withId(line, record)));
        send();
        if (idsMade > 0) {
            progress.note("Records without an id, which were given one: " + idsMade + ". " + adviceOnIds());
        }
        return written;
    }

    private String adviceOnIds() {
        for (String field : firstFields) {
            for (String idField : ID_FIELDS) {
                if (field.equalsIgnoreCase(idField) && !field.equals(idField)) {
                    return "Letter case counts, so '%s' is not '%s'. Rename it, or name it with --id."
                            .formatted(field, idField);
                }
            }
        }
        return "Use --id to take it from a field.";
    }

    private RecordReader open() throws IOException {
        if (WORKBOOKS.contains(source.extension())) {
            throw source.problem("This is a workbook. Save the sheet as CSV, and import that.");
        }
        if (ARCHIVES.contains(source.extension())) {
            throw source.problem("This file is compressed. Unpack it, or pipe it in and give - as the file.");
        }
        Format format = options.format() != null
                ? options.format()
                : Format.ofFile(source.name()).orElse(startsLikeJson() ? Format.JSON : Format.CSV);
        return format == Format.CSV || format == Format.TSV
                ? new CsvRecords(source, options)
                : new JsonRecords(source, options.plain());
    }

    private boolean startsLikeJson() throws IOException {
        try (BufferedReader text = source.open()) {
            int first = text.read();
            while (Character.isWhitespace(first)) {
                first = text.read();
            }
            return first == '{' || first == '[' || first == -1;
        }
    }

    private BsonDocument withId(long line, BsonDocument record) {
        String field = options.idField();
        if (field == null) {
            return record;
        }
        BsonValue id = record.get(field);
        if (id == null) {
            throw source.problem(line, "The record has no '" + field + "' to take its id from.");
        }
        if (!field.equals("id") && record.containsKey("id")) {
            throw source.problem(line, "The record has an id already. Leave out --id, or rename that field.");
        }
        BsonDocument identified = new BsonDocument("id", id);
        identified.putAll(record);
        return identified;
    }

    private void check(long line, BsonDocument record) {
        if (Documents.sizeInBytes(encode(line, record)) > MAX_RECORD_BYTES) {
            throw source.problem(line, "The record is larger than 16 MB.");
        }
        if (total++ == 0) {
            firstFields.addAll(record.keySet());
        }
        unseenKeyFields.removeIf(record::containsKey);
    }

    /** A misspelt path would put every item in one partition, for good. */
    private void checkPartitionKey() {
        unseenKeyFields.remove("id");
        if (total > 0 && !unseenKeyFields.isEmpty()) {
            throw source.problem("No record has the partition key's field '%s'. The first has: %s."
                    .formatted(unseenKeyFields.get(0), String.join(", ", firstFields)));
        }
    }

    private static String topField(String path) {
        return path.replaceFirst("^/?(?:\"([^\"]*)\"|([^/]*)).*", "$1$2");
    }

    /** Returns whether the container has a schema, which knows the types better than any guess. */
    private boolean begin() {
        BsonDocument begun = admin.call(
                Operation.BEGIN_IMPORT,
                target,
                document("partitionKey", options.partitionKey(), "fields", firstFields));
        if (begun.getBoolean("created").getValue()) {
            progress.note("Created %s, partitioned by %s."
                    .formatted(target, String.join(", ", Messages.strings(begun, "partitionKey"))));
        }
        if (!options.allowDuplicates()) {
            arguments.put("since", begun.getInt64("since"));
        }
        return begun.getBoolean("schema").getValue();
    }

    private void add(long line, BsonDocument record) {
        RawBsonDocument raw = encode(line, record);
        batch.add(new BsonDocument("record", raw).append("spareId", new BsonString(spareId(raw))));
        batchLines.add(line);
        batchBytes += Documents.sizeInBytes(raw);
        if (batch.size() == BATCH_RECORDS || batchBytes >= BATCH_BYTES) {
            send();
        }
    }

    /** The same record at the same place in the same file gets the same id, so an import can be run again. */
    private String spareId(RawBsonDocument record) {
        return UUID.nameUUIDFromBytes(Hashing.murmur3_128()
                        .newHasher()
                        .putString(source.file().getFileName().toString(), UTF_8)
                        .putLong(written + batch.size())
                        .putBytes(Documents.bytes(record))
                        .hash()
                        .asBytes())
                .toString();
    }

    private void send() {
        BsonDocument answer = admin.call(Operation.IMPORT, target, arguments);
        int accepted = answer.getInt32("written").getValue();
        written += accepted;
        if (answer.containsKey("refusal")) {
            throw source.problem(
                    batchLines.get(accepted),
                    "%s Records imported before it: %d."
                            .formatted(answer.getString("refusal").getValue(), written));
        }
        idsMade += answer.getInt32("idsMade").getValue();
        batch.clear();
        batchLines.clear();
        batchBytes = 0;
        progress.advance(written, total);
    }

    private RawBsonDocument encode(long line, BsonDocument record) {
        try {
            return Documents.raw(record);
        } catch (CoreException unstorable) {
            throw source.problem(line, unstorable.getMessage());
        }
    }
}
