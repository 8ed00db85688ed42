package io.pentacosm.gateway.transfer;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.mapping.JsonText;
import java.io.IOException;
import org.bson.BsonDocument;
import org.jspecify.annotations.Nullable;

/**
 * An array of objects, or objects one after another, on a line each or not. Comments and trailing commas, which people
 * leave in files that they edit, are allowed.
 *
 * @param plain whether objects such as {@code {"$date": ...}} are ordinary objects
 */
record JsonRecords(Source source, boolean plain) implements RecordReader {
    private static final JsonFactory LENIENT = JsonFactory.builder()
            .streamReadConstraints(JsonText.FACTORY.streamReadConstraints())
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    @Override
    public void forEach(Visitor visitor) throws IOException {
        try (JsonParser parser = LENIENT.createParser(source.open())) {
            boolean inArray = false;
            for (JsonToken token = next(parser); token != null; token = next(parser)) {
                if (token == (inArray ? JsonToken.END_ARRAY : JsonToken.START_ARRAY)) {
                    inArray = !inArray;
                } else {
                    long line = parser.currentTokenLocation().getLineNr();
                    visitor.visit(line, read(parser, line));
                }
            }
        }
    }

    private @Nullable JsonToken next(JsonParser parser) throws IOException {
        try {
            return parser.nextToken();
        } catch (JsonProcessingException malformed) {
            throw malformed(parser.currentLocation().getLineNr(), malformed);
        }
    }

    private BsonDocument read(JsonParser parser, long line) throws IOException {
        if (parser.currentToken() != JsonToken.START_OBJECT) {
            throw source.problem(line, "A record must be a JSON object.");
        }
        try {
            BsonDocument json = JsonText.read(parser).asDocument();
            return plain ? json : ExtendedJson.unwrapFields(json);
        } catch (JsonProcessingException malformed) {
            throw malformed(line, malformed);
        } catch (CoreException badValue) {
            throw source.problem(line, badValue.getMessage());
        }
    }

    private CoreException malformed(long line, JsonProcessingException cause) {
        JsonLocation at = cause.getLocation();
        // What follows in Jackson's messages is about its own settings and sources.
        String reason = cause instanceof JsonEOFException
                ? "The file ends too soon"
                : cause.getOriginalMessage()
                        .replaceFirst("(?s)(: enable `| \\((start marker|for |not recognized)).*", "");
        String where = at == null ? "" : " at line %d, column %d".formatted(at.getLineNr(), at.getColumnNr());
        return source.problem(line, "This is not valid JSON. " + reason + where + ".");
    }
}
