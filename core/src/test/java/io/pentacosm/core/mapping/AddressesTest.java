package io.pentacosm.core.mapping;

import static org.assertj.core.api.Assertions.assertThat;

import io.pentacosm.core.catalog.KeyLayout;
import io.pentacosm.core.item.Key;
import io.pentacosm.core.value.FieldPath;
import io.pentacosm.core.value.ValueArbitraries;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.bson.BsonDouble;
import org.bson.BsonObjectId;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.bson.types.ObjectId;
import org.junit.jupiter.api.Test;

class AddressesTest {
    @Provide
    Arbitrary<Addresses> containers() {
        return Arbitraries.of(KeyLayout.Spelling.STRINGS_BARE, KeyLayout.Spelling.IDS_BARE)
                .map(AddressesTest::addresses);
    }

    @Provide
    Arbitrary<BsonValue> keyParts() {
        return ValueArbitraries.keyParts();
    }

    @Provide
    Arbitrary<String> text() {
        return ValueArbitraries.awkwardText();
    }

    @Property(seed = "1", tries = 3000)
    void everyKeyIsReadBackFromEachOfItsSpellings(
            @ForAll("containers") Addresses addresses,
            @ForAll("keyParts") BsonValue first,
            @ForAll("keyParts") BsonValue second) {
        Key id = Key.of(first);
        Key partition = Key.of(first, second);

        assertThat(addresses.parseId(addresses.idText(id))).isEqualTo(id);
        assertThat(addresses.urlId(id)).isNotEmpty().doesNotContain("/", "#");
        assertThat(addresses.parseUrlId(addresses.urlId(id))).isEqualTo(id);
        assertThat(addresses.parsePartition(addresses.partitionText(partition))).isEqualTo(partition);
        assertThat(addresses.partitionOfJson(addresses.partitionJson(partition)))
                .isEqualTo(partition);
        assertThat(addresses.idText(id).equals(addresses.idText(Key.of(second))))
                .isEqualTo(id.equals(Key.of(second)));
    }

    @Property(seed = "1", tries = 3000)
    void everyTextIsTheOnlySpellingOfItsKey(@ForAll("containers") Addresses addresses, @ForAll("text") String text) {
        assertThat(addresses.idText(addresses.parseId(text))).isEqualTo(text);
        assertThat(addresses.partJson(0, addresses.partOfJson(0, new BsonString(text))))
                .isEqualTo(new BsonString(text));
        String segment = text.replaceAll("[/#]", "") + "x";
        assertThat(addresses.urlId(addresses.parseUrlId(segment))).isEqualTo(segment);
    }

    @Test
    void eachKindOfContainerLeavesItsUsualKeysBare() {
        Key objectId = Key.of(new BsonObjectId(new ObjectId("507f1f77bcf86cd799439011")));
        Addresses ids = addresses(KeyLayout.Spelling.IDS_BARE);
        Addresses strings = addresses(KeyLayout.Spelling.STRINGS_BARE);

        assertThat(Stream.of(objectId, Key.of(new BsonDouble(5)), Key.of("5"), Key.of("ada"))
                        .map(ids::idText))
                .containsExactly("507f1f77bcf86cd799439011", "5", "~5", "ada");
        assertThat(Stream.of(objectId, Key.of(new BsonDouble(5)), Key.of("5"), Key.of("~ada"))
                        .map(strings::idText))
                .containsExactly("~507f1f77bcf86cd799439011", "~5", "5", "~ada");
        assertThat(strings.partitionText(Key.of(new BsonString("a|b"), new BsonString("c"))))
                .isEqualTo("a~x7Cb|c");
    }

    private static Addresses addresses(KeyLayout.Spelling spelling) {
        return new Addresses(KeyLayout.sorted(List.of(FieldPath.of("a"), FieldPath.of("b")), spelling), null);
    }
}
