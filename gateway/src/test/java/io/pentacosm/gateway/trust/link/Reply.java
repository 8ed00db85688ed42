package io.pentacosm.gateway.trust.link;

import com.google.common.base.Ascii;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Map;
import org.bson.BsonDocument;

/** An answer of any of the five protocols. The code is the protocol's own. */
public record Reply(Kind kind, int code, String text, Map<String, String> headers) {
    /** What a client would make of the answer. */
    public enum Kind {
        DONE,
        /** The credential is missing, or does not allow this. */
        DENIED,
        /** The error that the protocol's clients retry. */
        RETRY,
        /** Any other error that the protocol defines. */
        REFUSED,
        /** The server admits to a bug. */
        INTERNAL
    }

    public boolean isDone() {
        return kind == Kind.DONE;
    }

    @CanIgnoreReturnValue
    public Reply done() {
        if (!isDone()) {
            throw new Failed(this);
        }
        return this;
    }

    public BsonDocument json() {
        return BsonDocument.parse(done().text);
    }

    @Override
    public String toString() {
        return kind + " " + code + " " + Ascii.truncate(text, 600, "...");
    }

    /** The server answered with an error where none was expected. */
    public static final class Failed extends RuntimeException {
        private static final long serialVersionUID = 1;
        private final Kind kind;

        Failed(Reply reply) {
            super(reply.toString());
            kind = reply.kind;
        }

        public Kind kind() {
            return kind;
        }
    }
}
