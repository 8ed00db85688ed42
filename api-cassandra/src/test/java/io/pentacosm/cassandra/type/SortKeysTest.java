package io.pentacosm.cassandra.type;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class SortKeysTest {
    private static void assertOrder(CqlType type, Value left, Value right, int expected) {
        for (boolean descending : List.of(false, true)) {
            int actual = SortKeys.of(type, left, descending).compareTo(SortKeys.of(type, right, descending));
            assertThat(Integer.signum(actual)).isEqualTo(Integer.signum(descending ? -expected : expected));
        }
    }

    @Property(seed = "1")
    void decimalsSortByValue(
            @ForAll BigInteger left, @ForAll BigInteger right, @ForAll @IntRange(min = -3, max = 3) int scale) {
        BigDecimal scaled = new BigDecimal(left, scale);
        assertOrder(
                NativeType.DECIMAL,
                Value.of(scaled),
                Value.of(new BigDecimal(right)),
                scaled.compareTo(new BigDecimal(right)));
    }

    @Property(seed = "2")
    void doublesSortAsJavaSortsThem(@ForAll long left, @ForAll long right) {
        assertOrder(
                NativeType.DOUBLE,
                Value.ofLong(left),
                Value.ofLong(right),
                Double.compare(Double.longBitsToDouble(left), Double.longBitsToDouble(right)));
    }

    @Property(seed = "3")
    void listsOfBlobsSortElementByElement(
            @ForAll @Size(max = 3) List<byte @Size(max = 2) []> left,
            @ForAll @Size(max = 3) List<byte @Size(max = 2) []> right) {
        CollectionType type = CollectionType.list(NativeType.BLOB);
        assertOrder(
                type,
                type.join(Lists.transform(left, Value::of)),
                type.join(Lists.transform(right, Value::of)),
                Arrays.compare(left.toArray(byte[][]::new), right.toArray(byte[][]::new), Arrays::compareUnsigned));
    }

    @Property(seed = "4")
    void aDurationSurvivesItsBytesAndItsText(
            @ForAll @IntRange int months, @ForAll @IntRange int days, @ForAll long nanos) {
        CqlDuration duration = new CqlDuration(months, days, nanos >>> 1).times(nanos % 2 == 0 ? 1 : -1);
        assertThat(CqlDuration.of(duration.toValue())).isEqualTo(duration);
        assertThat(CqlDuration.parse(duration.toString())).isEqualTo(duration);
    }
}
