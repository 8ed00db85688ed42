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
    record Cell(long line, String text) {}

    private final Set<DecimalMark> marks;
    private boolean booleans = true;
    private boolean localDates = true;
    private boolean hasNumber;
    private @Nullable Cell doubt;
    private @Nullable Cell firstText;

    ColumnGuess(Set<DecimalMark> allowed) {
        marks = EnumSet.copyOf(allowed);
    }

    /** Columns that name an item are text however they look, as they are to the APIs that use these names. */
    static boolean isAlwaysText(String name) {
        return Set.of("id", "PartitionKey", "RowKey").contains(name);
    }

    void see(long line, String cell) {
        booleans &= cell.equalsIgnoreCase("true") || cell.equalsIgnoreCase("false");
        localDates = localDates && Dates.isSpeltLocally(cell);
        marks.removeIf(mark -> mark.parse(cell) == null);
        hasNumber = hasNumber || !marks.isEmpty() || DecimalMark.POINT.parse(cell) != null;
        if (firstText == null && marks.isEmpty()) {
            firstText = new Cell(line, cell);
        }
        if (doubt == null
                && marks.size() > 1
                && !Objects.equals(DecimalMark.POINT.parse(cell), DecimalMark.COMMA.parse(cell))) {
            doubt = new Cell(line, cell);
        }
    }

    /** The decimal mark that this column proves, if it does. */
    @Nullable
    DecimalMark evidence() {
        return marks.size() == 1 ? marks.iterator().next() : null;
    }

    /** The cell that keeps the column's numbers as text, if there is one. */
    @Nullable
    Cell spoiler() {
        return hasNumber ? firstText : null;
    }

    /** The first cell, if all look like dates that are not in ISO 8601. */
    @Nullable
    Cell localDate() {
        return localDates ? firstText : null;
    }

    /** A cell that is one number with a decimal point and another with a decimal comma, if no other settles it. */
    @Nullable
    Cell doubt() {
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
