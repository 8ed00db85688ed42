package io.pentacosm.nosql.sql.function;

import static io.pentacosm.nosql.sql.function.Signature.Type.OBJECT;
import static io.pentacosm.nosql.sql.function.Signature.takes;
import static io.pentacosm.nosql.sql.value.Values.UNDEFINED;

import io.pentacosm.nosql.protocol.Rid;
import io.pentacosm.nosql.sql.value.Values;
import org.bson.BsonString;
import org.bson.BsonValue;

/** Functions of a whole item. */
final class ItemFunctions {
    private ItemFunctions() {}

    static void addTo(Functions table) {
        table.add("DOCUMENTID", takes(OBJECT), call -> number(Values.property(call.value(0), "_rid")));
    }

    private static BsonValue number(BsonValue rid) {
        Rid parsed = rid instanceof BsonString text ? Rid.parse(text.getValue()) : null;
        return parsed == null ? UNDEFINED : Values.of(parsed.number());
    }
}
