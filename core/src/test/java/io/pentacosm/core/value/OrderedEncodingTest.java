package io.pentacosm.core.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.bson.BsonArray;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.junit.jupiter.api.Test;

class OrderedEncodingTest {
    @Provide
    Arbitrary<BsonValue> numbers() {
        return ValueArbitraries.finiteNumbers();
    }

    @Provide
    Arbitrary<String> text() {
        return ValueArbitraries.awkwardText();
    }

    @Provide
    Arbitrary<BsonValue> keyParts() {
        return ValueArbitraries.keyParts();
    }

    @Property(seed = "1", tries = 3000)
    void numbersSortByExactValue(@ForAll("numbers") BsonValue left, @ForAll("numbers") BsonValue right) {
        assertThat(compare(left, right)).isEqualTo(Numbers.exact(left).compareTo(Numbers.exact(right)));
    }

    @Property(seed = "1")
    void stringsSortByCodePoint(@ForAll("text") String left, @ForAll("text") String right) {
        assertThat(compare(new BsonString(left), new BsonString(right)))
                .isEqualTo(Integer.signum(Arrays.compare(
                        left.codePoints().toArray(), right.codePoints().toArray())));
    }

    @Property(seed = "1")
    void noEncodingIsAPrefixOfAnother(@ForAll("keyParts") BsonValue left, @ForAll("keyParts") BsonValue right) {
        assertThat(Bytes.startsWith(OrderedEncoding.encode(left), OrderedEncoding.encode(right)))
                .isEqualTo(compare(left, right) == 0);
    }

    @Test
    void typesSortAsMongoDbDocumentsThem() {
        BsonArray ascending = BsonArray.parse(
                "[{$minKey: 1}, null, NaN, -Infinity, 0, Infinity, '', {}, {a: 1}, [], {$binary: {base64: '/w==', subType: '00'}},"
                        + " {$binary: {base64: 'AAA=', subType: '00'}}, {$oid: '507f1f77bcf86cd799439011'}, false, true, {$date: -1}, {$date: 1},"
                        + " {$timestamp: {t: 1, i: 1}}, /a/, {$maxKey: 1}]");

        assertThat(ascending.getValues()).isSortedAccordingTo(OrderedEncodingTest::compare);
    }

    private static int compare(BsonValue left, BsonValue right) {
        return Integer.signum(Bytes.ORDER.compare(OrderedEncoding.encode(left), OrderedEncoding.encode(right)));
    }
}
