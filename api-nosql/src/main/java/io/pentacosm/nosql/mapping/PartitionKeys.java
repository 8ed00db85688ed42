package io.pentacosm.nosql.mapping;

import com.google.common.collect.Lists;
import io.pentacosm.core.item.Key;
import io.pentacosm.core.mapping.JsonText;
import io.pentacosm.core.mapping.JsonView;
import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.protocol.Status;
import io.pentacosm.nosql.protocol.Substatus;
import java.util.ArrayList;
import java.util.List;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** Partition keys as requests carry them: a JSON array of scalars, in which {@code {}} is a missing part. */
public final class PartitionKeys {
    private PartitionKeys() {}

    /** Empty for null. */
    public static List<BsonValue> parse(@Nullable String json) {
        return json == null ? List.of() : read(JsonText.parse(json));
    }

    public static List<BsonValue> read(BsonValue json) {
        if (!(json instanceof BsonArray array)) {
            throw invalid(json);
        }
        List<BsonValue> parts = new ArrayList<>(array.size());
        for (BsonValue part : array) {
            if (part.isArray() || (part instanceof BsonDocument object && !object.isEmpty())) {
                throw invalid(json);
            }
            parts.add(part.isDocument() ? Key.MISSING : part);
        }
        return parts;
    }

    /** The inverse of {@link #read}. */
    public static BsonArray write(List<BsonValue> parts) {
        return new BsonArray(Lists.transform(parts, part -> part.equals(Key.MISSING) ? new BsonDocument() : part));
    }

    /** Whether the key is the prefix or lies below it, as a client that holds numbers as doubles sees them. */
    public static boolean startsWith(List<BsonValue> key, List<BsonValue> prefix) {
        boolean same = prefix.size() <= key.size();
        for (int part = 0; same && part < prefix.size(); part++) {
            same = JsonView.same(key.get(part), prefix.get(part));
        }
        return same;
    }

    public static NoSqlException mismatch() {
        return new NoSqlException(
                Status.BAD_REQUEST,
                Substatus.PARTITION_KEY_MISMATCH,
                "Partition key provided either doesn't correspond to definition in the collection or doesn't match"
                        + " partition key field values specified in the document.");
    }

    private static NoSqlException invalid(BsonValue json) {
        return NoSqlException.badRequest("Partition key " + JsonText.text(json) + " is invalid.");
    }
}
