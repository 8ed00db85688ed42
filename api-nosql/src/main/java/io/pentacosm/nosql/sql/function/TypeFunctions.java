package io.pentacosm.nosql.sql.function;

import static io.pentacosm.nosql.sql.function.Signature.Type.ANY;
import static io.pentacosm.nosql.sql.function.Signature.Type.INTEGER;
import static io.pentacosm.nosql.sql.function.Signature.Type.STRING;
import static io.pentacosm.nosql.sql.function.Signature.takes;
import static io.pentacosm.nosql.sql.value.Values.UNDEFINED;

import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.mapping.JsonText;
import io.pentacosm.nosql.sql.value.JsonType;
import io.pentacosm.nosql.sql.value.ValueSize;
import io.pentacosm.nosql.sql.value.Values;
import java.util.function.Predicate;
import org.bson.BsonValue;

/** Functions that test a value's type, convert between text and values, or choose among values. */
final class TypeFunctions {
    private TypeFunctions() {}

    static void addTo(Functions table) {
        test(table, "IS_ARRAY", BsonValue::isArray);
        test(table, "IS_BOOL", BsonValue::isBoolean);
        // Undocumented, but the Java SDK writes it when it resumes an ORDER BY.
        test(table, "IS_BOOLEAN", BsonValue::isBoolean);
        test(table, "IS_DEFINED", Values::isDefined);
        test(table, "IS_FINITE_NUMBER", value -> value.isNumber() && Double.isFinite(Values.number(value)));
        test(table, "IS_INTEGER", Values::isInteger);
        test(table, "IS_NULL", BsonValue::isNull);
        test(table, "IS_NUMBER", BsonValue::isNumber);
        test(table, "IS_OBJECT", BsonValue::isDocument);
        test(table, "IS_PRIMITIVE", value -> JsonType.of(value).isPrimitive());
        test(table, "IS_STRING", BsonValue::isString);
        test(table, "IS_DATETIME", value -> DateTimes.parse(value) != null);

        parser(table, "StringToArray", JsonType.ARRAY);
        parser(table, "StringToBoolean", JsonType.BOOLEAN);
        parser(table, "StringToNull", JsonType.NULL);
        parser(table, "StringToNumber", JsonType.NUMBER);
        parser(table, "StringToObject", JsonType.OBJECT);
        table.add("ToString", takes(ANY), call -> toText(call.value(0)));

        table.add("IIF", takes(ANY, ANY, ANY), call -> call.value(call.flag(0) ? 1 : 2));
        table.add(
                "CHOOSE",
                takes(INTEGER, ANY).andMore(),
                call -> call.count(0) >= 1 && call.has(call.count(0)) ? call.value(call.count(0)) : UNDEFINED);
    }

    private static void test(Functions table, String name, Predicate<BsonValue> test) {
        table.add(name, takes(ANY), call -> Values.of(test.test(call.value(0))));
    }

    private static void parser(Functions table, String name, JsonType type) {
        table.add(name, takes(STRING), call -> {
            try {
                BsonValue value = JsonText.parse(call.string(0));
                return JsonType.of(value) == type ? value : UNDEFINED;
            } catch (CoreException malformed) {
                return UNDEFINED;
            }
        });
    }

    private static BsonValue toText(BsonValue value) {
        return value.isString() || !Values.isDefined(value) ? value : ValueSize.bounded(Values.of(Values.text(value)));
    }
}
