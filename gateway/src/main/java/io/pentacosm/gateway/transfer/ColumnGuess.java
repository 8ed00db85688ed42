package io.pentacosm.gateway.transfer;

import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;
import org.bson.BsonBoolean;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/**
 * The type of a CSV column that states none. It is judged by all its cells, so that one {@code 01234} keeps every postal
 * code in the column as text.
 */
final class ColumnGuess {
    /** A cell that is one number with a decimal point and another with a decimal comma. */
    record Doubt(long line, String cell) {}

    private final Set<DecimalMark> marks;
    private boolean booleans = true;
    private @Nullable Doubt doubt;

    ColumnGuess(Set<DecimalMark> allowed) {
        marks = EnumSet.copyOf(allowed);
    }

    /** Columns that name an item are text however they look, as they are to the APIs that use these names. */
    static boolean isAlwaysText(String name) {
        return Set.of("id", "PartitionKey", "RowKey").contains(name);
    }

    void see(long line, String cell) {
        booleans &= cell.equalsIgnoreCase("true") || cell.equalsIgnoreCase("false");
        marks.removeIf(mark -> mark.parse(cell) == null);
        if (doubt == null
                && marks.size() > 1
                && !Objects.equals(DecimalMark.POINT.parse(cell), DecimalMark.COMMA.parse(cell))) {
            doubt = new Doubt(line, cell);
        }
    }

    /** The decimal mark that this column proves, if it does. */
    @Nullable
    DecimalMark evidence() {
        return marks.size() == 1 ? marks.iterator().next() : null;
    }

    @Nullable
    Doubt doubt() {
        return marks.size() > 1 ? doubt : null;
    }

    boolean isText() {
        return !booleans && marks.isEmpty();
    }

    /** Reads a cell that was seen. The mark is for a column that proves none. */
    BsonValue read(String cell, DecimalMark usual) {
        if (booleans) {
            return BsonBoolean.valueOf(Boolean.parseBoolean(cell));
        }
        BsonValue number = marks.isEmpty()
                ? null
                : Objects.requireNonNullElse(evidence(), usual).parse(cell);
        return number == null ? new BsonString(cell) : number;
    }
}
