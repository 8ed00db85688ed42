package io.pentacosm.core.mapping;

import io.pentacosm.core.catalog.KeyLayout;
import io.pentacosm.core.value.Numbers;
import java.util.function.Predicate;
import org.bson.BsonDouble;
import org.bson.BsonInt32;
import org.bson.BsonString;
import org.bson.BsonUndefined;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/**
 * A one-to-one spelling of key values of every type as text. Values of the bare types are written as they are, others
 * after a tilde, and a string that would then read as one of those gains a tilde too.
 *
 * @param bare which values besides strings go without a tilde
 * @param spelled which values besides strings are written as text at all
 */
record KeyText(Predicate<BsonValue> bare, Predicate<BsonValue> spelled) {

    /** Every value as text. */
    static KeyText of(KeyLayout.Spelling spelling) {
        return new KeyText(bareIn(spelling), value -> true);
    }

    /** Text only for values that a JSON client could not send back. */
    static KeyText forJson(KeyLayout keys) {
        return new KeyText(
                bareIn(keys.spelling()),
                value -> !isJsonScalar(value) || (!keys.partitionsByDouble() && Numbers.isWideInteger(value)));
    }

    private static Predicate<BsonValue> bareIn(KeyLayout.Spelling spelling) {
        return value -> spelling == KeyLayout.Spelling.IDS_BARE
                && (value.isObjectId() || (Numbers.isNumber(value) && Numbers.exact(value) != null));
    }

    private static boolean isJsonScalar(BsonValue canonical) {
        return JsonView.isNative(canonical.getBsonType())
                || canonical instanceof BsonUndefined
                || (canonical instanceof BsonDouble real && Double.isFinite(real.getValue()));
    }

    /** A string, or the value itself if it is not spelled. */
    BsonValue spell(BsonValue value) {
        BsonValue canonical = KeyLiterals.canonical(value);
        if (canonical instanceof BsonString string) {
            return literalIn(string.getValue()) == null ? string : new BsonString("~" + string.getValue());
        }
        return spelled.test(canonical)
                ? new BsonString((bare.test(canonical) ? "" : "~") + KeyLiterals.text(canonical))
                : canonical;
    }

    BsonValue read(String text) {
        BsonValue literal = literalIn(text);
        if (literal == null) {
            return new BsonString(text);
        }
        int tildes = text.length() - ReservedNames.withoutTildes(text).length();
        return tildes == (bare.test(literal) ? 0 : 1) ? literal : new BsonString(text.substring(1));
    }

    /** The value that the text spells, perhaps after further tildes; null if it is an ordinary string. */
    private @Nullable BsonValue literalIn(String text) {
        boolean marked = text.startsWith("~");
        if (!marked && !bare.test(new BsonInt32(0))) {
            return null;
        }
        BsonValue literal = KeyLiterals.parse(ReservedNames.withoutTildes(text));
        return literal != null && spelled.test(literal) && (marked || bare.test(literal)) ? literal : null;
    }
}
