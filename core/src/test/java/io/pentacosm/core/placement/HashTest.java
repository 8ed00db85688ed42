package io.pentacosm.core.placement;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import com.google.common.primitives.Ints;
import io.pentacosm.core.item.Key;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.AlphaChars;
import net.jqwik.api.constraints.NotEmpty;
import org.bson.BsonDouble;
import org.bson.BsonInt32;
import org.bson.BsonInt64;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.junit.jupiter.api.Test;

/** The expected values were seen from the Cosmos SDKs and from Apache Cassandra's {@code token()}. */
class HashTest {
    @Test
    void version2MatchesTheSdks() {
        assertThat(CosmosHash.V2.effectiveKey(List.of(new BsonString("a"))))
                .isEqualTo("3A5381E1114EB8D3FCC90795045B49B7");
        assertThat(CosmosHash.V2.effectiveKey(List.of(new BsonInt32(42))))
                .isEqualTo("08E6D561F6FD951DCC25E7E4EA2884B5");
        assertThat(CosmosHash.V2.effectiveKey(List.of(Key.MISSING))).isEqualTo("11622DAA78F835834610ABE56EFF5CB5");
    }

    @Test
    void aHierarchicalKeyJoinsItsLevels() {
        assertThat(CosmosHash.V2.effectiveKey(List.of(new BsonString("a"), new BsonDouble(42))))
                .isEqualTo("3A5381E1114EB8D3FCC90795045B49B708E6D561F6FD951DCC25E7E4EA2884B5");
    }

    @Test
    void version1MatchesTheSdks() {
        assertThat(CosmosHash.V1.effectiveKey(List.of(new BsonString("a")))).isEqualTo("05C1D78593652C086200");
        assertThat(CosmosHash.V1.effectiveKey(List.of(new BsonInt64(42)))).isEqualTo("05C1E75FCB273A05C04580");
    }

    @Property(seed = "1", tries = 300)
    void aKeyLiesBetweenItsBucketsBoundaries(@ForAll CosmosHash hash, @ForAll String text) {
        BsonValue part = new BsonString(text);
        String key = hash.effectiveKey(List.of(part));
        int bucket = CosmosHash.bucketOf(hash.position(part));

        assertThat(new HashRange(hash.boundary(bucket), hash.boundary(bucket + 1)).contains(key))
                .isTrue();
        assertThat(hash.positionOf(key)).isEqualTo(hash.position(part));
    }

    @Test
    void tokensOfIntegerKeysMatchCassandra() {
        assertThat(Murmur3Token.of(Ints.toByteArray(1))).isEqualTo(-4069959284402364209L);
        assertThat(Murmur3Token.of(Ints.toByteArray(2))).isEqualTo(-3248873570005575792L);
        assertThat(Murmur3Token.of(Ints.toByteArray(3))).isEqualTo(9010454139840013625L);
    }

    @Property(seed = "1", tries = 200)
    void tokensOfAsciiKeysAreStandardMurmur3(@ForAll @AlphaChars @NotEmpty String text) {
        assertThat(Murmur3Token.of(text.getBytes(UTF_8)))
                .isEqualTo(Hashing.murmur3_128().hashString(text, UTF_8).asLong());
    }
}
