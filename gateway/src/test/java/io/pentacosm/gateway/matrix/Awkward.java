package io.pentacosm.gateway.matrix;

import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;

/** Text that is likely to trip a mapping. Each API filters out what its own rules forbid. */
public final class Awkward {
    private Awkward() {}

    /** Keys with separators, escapes and reserved characters, and text that looks like a key of another type. */
    public static Arbitrary<String> keys() {
        return Arbitraries.oneOf(
                Arbitraries.of(
                        "",
                        "1",
                        "01",
                        "1.0",
                        "-0",
                        "1e3",
                        "true",
                        "null",
                        "a|b",
                        "|",
                        "~",
                        "~~",
                        "~7C",
                        "~1",
                        "a/b",
                        "a\\b",
                        "a#b",
                        "a?b",
                        "a b",
                        " a ",
                        "a+b",
                        "100%",
                        "a%20b",
                        "it's",
                        "\"q\"",
                        "a,b)=",
                        ".",
                        "..",
                        "a\tb",
                        "é",
                        "日本語",
                        "😀",
                        "[1]",
                        "{}",
                        "507f1f77bcf86cd799439011",
                        "123e4567-e89b-12d3-a456-426614174000",
                        "2020-01-02T03:04:05.000Z",
                        "k".repeat(200)),
                Arbitraries.strings()
                        .withChars("aB1|~/\\#?% '.é")
                        .ofMinLength(1)
                        .ofMaxLength(5));
    }

    /** Names that some view reserves, the same already escaped, and names that some language must quote. */
    public static Arbitrary<String> fieldNames() {
        return Arbitraries.oneOf(
                Arbitraries.of(
                        "id",
                        "_id",
                        "_rid",
                        "_etag",
                        "_ts",
                        "_self",
                        "_attachments",
                        "_rest",
                        "label",
                        "pk",
                        "ttl",
                        "PartitionKey",
                        "RowKey",
                        "Timestamp",
                        "odata.etag",
                        "a@odata.type",
                        "_value",
                        "_sink",
                        "~id",
                        "~~id",
                        "~_id",
                        "~label",
                        "~",
                        "~x",
                        "a.b",
                        "$a",
                        "a b",
                        "a\"b",
                        "a'b",
                        "a/b",
                        "1a",
                        "select",
                        "Name",
                        "name",
                        "é",
                        "日本語"),
                Arbitraries.strings().withCharRange('a', 'e').ofMinLength(1).ofMaxLength(2));
    }

    /** Text values, among them some that look like a view's spelling of another type. */
    public static Arbitrary<String> texts() {
        return Arbitraries.oneOf(keys(), Arbitraries.of("{\"a\":1}", "AQID", "NaN", "line\r\nbreak", "\u0000", "<b>"));
    }
}
