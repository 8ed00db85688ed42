package io.pentacosm.mongo.collation;

import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.value.Collation;
import org.bson.BsonDocument;

/** Reads collation specifications. */
public final class Collations {
    private Collations() {}

    public static Collation parse(BsonDocument specification) {
        if (!specification.equals(Collation.simple().specification())) {
            throw MongoError.unsupported("A collation other than 'simple'");
        }
        return Collation.simple();
    }
}
