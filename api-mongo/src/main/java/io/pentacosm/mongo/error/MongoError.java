package io.pentacosm.mongo.error;

import static io.pentacosm.mongo.error.ErrorCode.COMMAND_NOT_SUPPORTED;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.List;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonDouble;
import org.bson.BsonInt32;
import org.bson.BsonString;
import org.bson.BsonValue;

/** A failure that the client hears of, as a failed command or as one entry of {@code writeErrors}. */
public final class MongoError extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int code;
    private final BsonDocument details = new BsonDocument();

    private MongoError(int code, String message) {
        super(message, null, false, false);
        this.code = code;
    }

    /** An error by number. MongoDB names most of its numbers just {@code Location<number>}. */
    public static MongoError at(int code, String message) {
        return new MongoError(code, message);
    }

    /** A feature of MongoDB that this server lacks, with the code that Cosmos DB uses for it. */
    public static MongoError unsupported(String feature) {
        return COMMAND_NOT_SUPPORTED.error(feature + " is not supported");
    }

    public int code() {
        return code;
    }

    public boolean is(ErrorCode named) {
        return code == named.number();
    }

    /** Adds a field to the reply, such as {@code keyValue}. */
    @CanIgnoreReturnValue
    public MongoError with(String field, BsonValue value) {
        details.put(field, value);
        return this;
    }

    /** Adds a label, which tells drivers what they may retry. */
    @CanIgnoreReturnValue
    public MongoError labelled(String label) {
        return with("errorLabels", new BsonArray(List.of(new BsonString(label))));
    }

    public BsonDocument toReply() {
        BsonDocument reply = describe(new BsonDocument("ok", new BsonDouble(0)));
        return reply.append("codeName", new BsonString(ErrorCode.nameOf(code)));
    }

    public BsonDocument toWriteError(int index) {
        return describe(new BsonDocument("index", new BsonInt32(index)));
    }

    private BsonDocument describe(BsonDocument target) {
        target.append("code", new BsonInt32(code)).append("errmsg", new BsonString(String.valueOf(getMessage())));
        target.putAll(details);
        return target;
    }
}
