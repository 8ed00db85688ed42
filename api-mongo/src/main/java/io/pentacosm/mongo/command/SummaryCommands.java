package io.pentacosm.mongo.command;

import static io.pentacosm.mongo.request.Trait.READS;
import static io.pentacosm.mongo.request.Trait.STABLE;
import static io.pentacosm.mongo.request.Trait.TRANSACTIONAL;
import static io.pentacosm.mongo.value.Values.doc;

import io.pentacosm.core.value.Numbers;
import io.pentacosm.mongo.catalog.StoredCollection;
import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.read.Query;
import io.pentacosm.mongo.request.CommandTable;
import io.pentacosm.mongo.request.Request;
import io.pentacosm.mongo.value.DottedPath;
import io.pentacosm.mongo.value.Values;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import org.bson.BsonDocument;
import org.bson.BsonValue;

/** {@code count} and {@code distinct}. */
final class SummaryCommands {
    void addTo(CommandTable table) {
        table.add("count", SummaryCommands::count, READS, STABLE);
        table.add("distinct", SummaryCommands::distinct, READS, TRANSACTIONAL);
    }

    private static BsonDocument count(Request request) {
        request.accept("query", "skip", "limit", "hint", "collation", "fields");
        Read read = Read.of(request);
        Query query = read.query();
        StoredCollection counted = read.filter().isEmpty() && query.hint() == null
                ? request.namespaces().find(read.namespace())
                : null;
        long count = counted == null
                ? read.rows(request.data()).count()
                : Math.min(
                        query.limit(),
                        Math.max(0, request.data().reader(counted).count() - query.skip()));
        return doc("n", Numbers.narrowest(count));
    }

    private static BsonDocument distinct(Request request) {
        String key = request.accept("key", "query", "hint", "collation").requiredString("key");
        if (key.indexOf('\0') >= 0) {
            throw MongoError.at(31032, "Key field cannot contain an embedded null byte");
        }
        DottedPath path = DottedPath.of(key);
        Read read = Read.of(request);
        Set<BsonValue> values = new TreeSet<>(read.query().context().order());
        AtomicLong bytes = new AtomicLong();
        read.rows(request.data()).drain(row -> {
            for (BsonValue value : path.collect(row.document())) {
                // A copy, since a nested document would keep the bytes of its whole parent.
                if (values.add(Values.deepCopy(value))
                        && bytes.addAndGet(Values.size(doc("", value))) > Values.MAX_BYTES) {
                    throw MongoError.at(17217, "distinct too big, 16mb cap");
                }
            }
        });
        return doc("values", values);
    }
}
