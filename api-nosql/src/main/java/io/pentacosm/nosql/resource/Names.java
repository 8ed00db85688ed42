package io.pentacosm.nosql.resource;

import com.google.common.base.CharMatcher;
import io.pentacosm.nosql.mapping.SystemFields;
import io.pentacosm.nosql.protocol.Json;
import io.pentacosm.nosql.protocol.NoSqlException;
import org.bson.BsonDocument;

/** The rules for the id of any resource but an item. */
final class Names {
    private static final int MAX_LENGTH = 255;
    private static final CharMatcher FORBIDDEN = CharMatcher.anyOf("/\\?#");

    private Names() {}

    static String of(BsonDocument resource) {
        String name = Json.requiredString(resource, SystemFields.ID);
        if (name.isEmpty() || name.length() > MAX_LENGTH || name.endsWith(" ") || FORBIDDEN.matchesAnyOf(name)) {
            throw NoSqlException.badRequest(
                    "The input name '" + name + "' is invalid. Ensure to provide a unique non-empty string less than '"
                            + MAX_LENGTH + "' characters. It may have none of / \\ ? #, and no space at its end.");
        }
        return name;
    }
}
