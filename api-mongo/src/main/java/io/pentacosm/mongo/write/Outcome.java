package io.pentacosm.mongo.write;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.pentacosm.mongo.error.Failures;
import io.pentacosm.mongo.error.MongoError;
import java.util.function.Supplier;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/**
 * What one statement did. With an error, the counts are of what it did first.
 *
 * @param count the documents inserted, matched or deleted
 * @param image the document before or after, if the statement was asked for one
 */
public record Outcome(
        long count,
        long modified,
        @Nullable BsonValue upsertedId,
        @Nullable BsonDocument image,
        @Nullable MongoError error) {
    public static final Outcome NOTHING = new Outcome(0, 0, null, null, null);

    static Outcome one(boolean modified, @Nullable BsonDocument image) {
        return new Outcome(1, modified ? 1 : 0, null, image, null);
    }

    /** The outcome of the work, or its error if that concerns only this statement. */
    static Outcome attempt(Supplier<Outcome> work) {
        try {
            return work.get();
        } catch (RuntimeException failure) {
            return failed(failure);
        }
    }

    static Outcome failed(RuntimeException failure) {
        return new Outcome(0, 0, null, null, Failures.ofStatement(failure));
    }

    Outcome plus(Outcome next) {
        return new Outcome(count + next.count, modified + next.modified, null, null, next.error);
    }

    @CanIgnoreReturnValue
    public Outcome orThrow() {
        if (error != null) {
            throw error;
        }
        return this;
    }
}
