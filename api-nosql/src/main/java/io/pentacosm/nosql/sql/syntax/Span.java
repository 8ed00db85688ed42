package io.pentacosm.nosql.sql.syntax;

import io.pentacosm.core.mapping.JsonText;
import io.pentacosm.nosql.protocol.NoSqlException;
import java.util.List;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonString;

/** A stretch of a query's text, from its first character to just past its last. */
public record Span(int start, int end) {

    /** A fault at this place, in the form the service reports it: the message is itself JSON. */
    public NoSqlException error(String code, String message) {
        BsonDocument error = new BsonDocument("severity", new BsonString("Error"))
                .append("location", new BsonDocument("start", new BsonInt32(start)).append("end", new BsonInt32(end)))
                .append("code", new BsonString(code))
                .append("message", new BsonString(message));
        return NoSqlException.badRequest(JsonText.text(new BsonDocument("errors", new BsonArray(List.of(error)))));
    }
}
