package io.pentacosm.cassandra.error;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.datastax.oss.protocol.internal.ProtocolConstants.ErrorCode;
import com.datastax.oss.protocol.internal.response.Error;
import com.datastax.oss.protocol.internal.response.error.AlreadyExists;
import com.datastax.oss.protocol.internal.response.error.FunctionFailure;
import com.datastax.oss.protocol.internal.response.error.Unprepared;
import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A refusal that the client is told of, with one of the protocol's error codes. */
public final class CqlException extends RuntimeException {
    private static final long serialVersionUID = 1;
    /** Messages quote what the client sent, and the protocol's strings hold 65,535 bytes. */
    private static final int MAX_MESSAGE_LENGTH = 2000;

    private final transient Error reply;

    private CqlException(Error reply) {
        super(reply.message, null, false, false);
        this.reply = reply;
    }

    public static CqlException of(int code, String message) {
        return new CqlException(new Error(code, shorten(message, MAX_MESSAGE_LENGTH)));
    }

    /** Text that a reply can hold: no longer than this, and without half a surrogate pair. */
    public static String shorten(String text, int maxLength) {
        return new String(Ascii.truncate(text, maxLength, "...").getBytes(UTF_8), UTF_8);
    }

    public static CqlException invalid(String message) {
        return of(ErrorCode.INVALID, message);
    }

    /** Refuses the request as invalid unless the condition holds. Each {@code %s} takes one argument. */
    public static void require(boolean condition, String template, @Nullable Object... arguments) {
        if (!condition) {
            throw invalid(Strings.lenientFormat(template, arguments));
        }
    }

    public static CqlException unsupported(String feature) {
        return invalid("Not supported: " + feature);
    }

    public static CqlException syntax(String message) {
        return of(ErrorCode.SYNTAX_ERROR, message);
    }

    public static CqlException configuration(String message) {
        return of(ErrorCode.CONFIG_ERROR, message);
    }

    public static CqlException protocol(String message) {
        return of(ErrorCode.PROTOCOL_ERROR, message);
    }

    public static CqlException unauthorized(String message) {
        return of(ErrorCode.UNAUTHORIZED, message);
    }

    public static CqlException keyspaceExists(String keyspace) {
        return new CqlException(new AlreadyExists("Keyspace " + keyspace + " already exists", keyspace, ""));
    }

    public static CqlException tableExists(String keyspace, String table) {
        return new CqlException(
                new AlreadyExists("Table " + keyspace + "." + table + " already exists", keyspace, table));
    }

    public static CqlException unprepared(byte[] id) {
        return new CqlException(new Unprepared("This server does not hold the statement: prepare it again", id));
    }

    public static CqlException functionFailure(String function, String problem) {
        String message = shorten("The function " + function + " failed: " + problem, MAX_MESSAGE_LENGTH);
        return new CqlException(new FunctionFailure(message, "system", function, List.of()));
    }

    public Error reply() {
        return reply;
    }

    @Override
    public String getMessage() {
        return reply.message;
    }
}
