package io.pentacosm.nosql.hybridrow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.common.primitives.Bytes;
import io.pentacosm.nosql.hybridrow.Layout.Column;
import io.pentacosm.nosql.protocol.NoSqlException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.bson.BsonBinary;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.bson.BsonInt32;

class HybridRowTest {
    private static final Layout LAYOUT = new Layout(
            7,
            List.of(new Column("fixed", CellType.INT32)),
            List.of(new Column("variable", CellType.BINARY)),
            List.of(new Column("sparse", CellType.BOOLEAN)));

    @Example
    void aSparseCellOutsideTheSchemaSpellsItsName() {
        // The schema has four tokens, so 5 announces a name of one byte.
        assertThat(LAYOUT.read(hex("81 07000000 00 00000000 07 05 78 2a000000")))
                .isEqualTo(BsonDocument.parse("{x: 42}"));
    }

    @Example
    void segmentsMayHaveCommentsAndMayRepeat() {
        byte[] commented = hex("81 f0d8ff7f 01 0f000000 14 02 02 6869");
        // The CRC-32 of "123456789" is the algorithm's published check value.
        byte[] record = hex("81 f1d8ff7f 09000000 2639f4cb 313233343536373839");
        assertThat(RecordStream.read(Bytes.concat(commented, record, commented, record)))
                .containsExactly(hex("313233343536373839"), hex("313233343536373839"));
    }

    @Property(seed = "1", tries = 200)
    void whatIsWrittenIsRead(@ForAll int fixed, @ForAll @Size(max = 400) byte[] variable, @ForAll boolean sparse) {
        BsonDocument row = row(fixed, variable, sparse);
        assertThat(RecordStream.read(RecordStream.write(List.of(LAYOUT.write(row)))))
                .map(LAYOUT::read)
                .containsExactly(row);
    }

    @Property(seed = "2", tries = 1000)
    void damagedBytesAreReadOrRefused(
            @ForAll @IntRange(max = 60) int at, @ForAll byte value, @ForAll @IntRange(max = 60) int length) {
        byte[] row = LAYOUT.write(row(1, new byte[9], true));
        for (byte[] whole : List.of(row, RecordStream.write(List.of(row)))) {
            byte[] damaged = whole.clone();
            damaged[at % damaged.length] = value;
            byte[] cut = Arrays.copyOf(damaged, length);
            assertThat(Arrays.asList(
                            catchThrowable(() -> LAYOUT.read(cut)), catchThrowable(() -> RecordStream.read(cut))))
                    .allMatch(failure -> failure == null || failure instanceof NoSqlException);
        }
    }

    private static BsonDocument row(int fixed, byte[] variable, boolean sparse) {
        return new BsonDocument("fixed", new BsonInt32(fixed))
                .append("variable", new BsonBinary(variable))
                .append("sparse", BsonBoolean.valueOf(sparse));
    }

    private static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits.replace(" ", ""));
    }
}
