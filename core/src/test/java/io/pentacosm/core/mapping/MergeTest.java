package io.pentacosm.core.mapping;

import static org.assertj.core.api.Assertions.assertThat;

import org.bson.BsonDocument;
import org.bson.BsonString;
import org.junit.jupiter.api.Test;

class MergeTest {
    private static final BsonDocument STORED = BsonDocument.parse(
            "{at: {$date: 0}, big: {$numberLong: '1152921504606846977'}, real: 3.0, nested: {n: {$numberLong: '1'}, s: 'a'}, list: [{$date: 1}, {$date: 2}]}");

    @Test
    void aJavaScriptClientsRoundTripChangesOnlyWhatItChanged() {
        BsonDocument written = JsonText.parse("""
                {"at": "1970-01-01T00:00:00.000Z", "big": 1152921504606847000, "real": 3, "nested": {"n": 1, "s": "b"},
                 "list": ["new", "1970-01-01T00:00:00.001Z", "1970-01-01T00:00:00.002Z"]}""").asDocument();
        BsonDocument expected = STORED.clone();
        expected.getDocument("nested").put("s", new BsonString("b"));
        expected.getArray("list").add(0, new BsonString("new"));

        assertThat(Merge.JSON
                        .document(STORED, JsonView.of(STORED).asDocument(), written)
                        .toJson())
                .isEqualTo(expected.toJson());
    }

    @Test
    void aFieldThatTheViewHidesKeepsItsPlace() {
        BsonDocument merged = Merge.EXACT.document(
                BsonDocument.parse("{a: 1, hidden: null, b: 2}"),
                BsonDocument.parse("{a: 1, b: 2}"),
                BsonDocument.parse("{a: 1, b: 3}"));

        assertThat(merged.toJson()).isEqualTo("{\"a\": 1, \"hidden\": null, \"b\": 3}");
    }
}
