package io.pentacosm.nosql.sql;

import io.pentacosm.nosql.protocol.NoSqlException;
import java.util.List;
import org.bson.BsonValue;

/** A container's user-defined functions. */
public interface UserFunctions {
    /** For queries over anything but a container's items. */
    UserFunctions NONE = new UserFunctions() {
        @Override
        public void require(String name) {
            throw refusal(name);
        }

        @Override
        public BsonValue call(String name, List<BsonValue> arguments) {
            throw refusal(name);
        }
    };

    /** Refuses a name that is no function's, before any item is read. */
    void require(String name);

    /** Arguments and the result may be undefined. */
    BsonValue call(String name, List<BsonValue> arguments);

    private static NoSqlException refusal(String name) {
        return NoSqlException.badRequest(
                "User defined functions cannot be used here, but the query calls '" + name + "'.");
    }
}
