package io.pentacosm.gateway.transfer;

import com.google.common.base.Ascii;
import io.pentacosm.core.error.CoreException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** The rows of a CSV file as records with typed fields. An empty cell is a missing field. */
final class CsvRecords implements RecordReader {
    private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?totals?:?|sum:?");
    private static final int QUOTED_LENGTH = 40;

    /** A column has a stated type, or a guessed one, or is text just as it stands. */
    private record Column(
            int index,
            String name,
            @Nullable ColumnType stated,
            @Nullable ColumnGuess guess) {}

    private final Source source;
    private final CsvTable table;
    private final List<Column> columns = new ArrayList<>();
    private final DecimalMark usualMark;
    private CsvTable.@Nullable Row lastRow;

    /** Reads the whole file, to learn the types. */
    CsvRecords(Source source, ImportOptions options) throws IOException {
        this.source = source;
        table = new CsvTable(source, options.delimiter(), options.headerLine());
        readHeader(options);
        table.forEach(this::see);
        usualMark = chooseMark();
    }

    @Override
    public List<String> notes() {
        List<String> notes = new ArrayList<>();
        table.titles().forEach(title -> notes.add("Skipped line " + title.line() + ", above the header."));
        for (Column column : columns) {
            if (column.guess() != null) {
                noteText(column.name(), column.guess(), notes);
            }
        }
        if (lastRow != null && TOTAL.matcher(lastRow.cells().get(0)).matches()) {
            notes.add("Line " + lastRow.line() + " looks like a total, and is imported like any other row.");
        }
        return notes;
    }

    private static void noteText(String name, ColumnGuess guess, List<String> notes) {
        ColumnGuess.Cell spoiler = guess.spoiler();
        if (spoiler != null) {
            notes.add("The column '%s' is kept as text, since line %d has '%s'."
                    .formatted(name, spoiler.line(), quoted(spoiler)));
        }
        ColumnGuess.Cell date = guess.localDate();
        if (date != null) {
            notes.add(
                    "The column '%s' is kept as written, as in '%s', and so will not sort by date. Save dates as 2030-01-31."
                            .formatted(name, quoted(date)));
        }
    }

    private static String quoted(ColumnGuess.Cell cell) {
        return Ascii.truncate(cell.text(), QUOTED_LENGTH, "...");
    }

    @Override
    public void forEach(Visitor visitor) throws IOException {
        table.forEach(row -> {
            BsonDocument record = new BsonDocument();
            for (Column column : columns) {
                String cell = row.cells().get(column.index());
                if (!cell.isEmpty()) {
                    record.put(column.name(), read(column, cell, row.line()));
                }
            }
            visitor.visit(row.line(), record);
        });
    }

    /** From now on gives cells as their text, unless the header states a type. */
    void stopGuessing() {
        columns.replaceAll(column -> new Column(column.index(), column.name(), column.stated(), null));
    }

    private void see(CsvTable.Row row) {
        lastRow = row;
        for (Column column : columns) {
            String cell = row.cells().get(column.index());
            if (column.guess() != null && !cell.isEmpty()) {
                column.guess().see(row.line(), cell);
            }
        }
    }

    private void readHeader(ImportOptions options) {
        Set<DecimalMark> marks = options.decimalMark() != null
                ? EnumSet.of(options.decimalMark())
                : table.delimiter() == ',' ? EnumSet.of(DecimalMark.POINT) : EnumSet.allOf(DecimalMark.class);
        Set<String> names = new HashSet<>();
        List<String> headings = table.header().cells();
        for (int index = 0; index < headings.size(); index++) {
            String heading = headings.get(index);
            if (heading.isBlank()) {
                continue;
            }
            ColumnType stated = ColumnType.statedBy(heading).orElse(null);
            String name = stated == null ? heading.strip() : stated.nameIn(heading);
            if (!names.add(name)) {
                throw source.problem(table.header().line(), "Two columns are named '" + name + "'. Rename one.");
            }
            boolean text = ColumnGuess.isAlwaysText(name)
                    || options.textColumns().contains(name)
                    || name.equals(options.idField());
            columns.add(new Column(index, name, stated, stated != null || text ? null : new ColumnGuess(marks)));
        }
        for (String name : options.textColumns()) {
            if (!names.contains(name)) {
                throw source.problem(table.header().line(), "--text names '" + name + "', which is no column.");
            }
        }
    }

    /** Where a column leaves its decimal mark in doubt, the others must settle it. */
    private DecimalMark chooseMark() {
        Set<DecimalMark> proven = columns.stream()
                .map(column -> column.guess() == null ? null : column.guess().evidence())
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
        if (proven.size() == 1) {
            return proven.contains(DecimalMark.COMMA) ? DecimalMark.COMMA : DecimalMark.POINT;
        }
        for (Column column : columns) {
            ColumnGuess.Cell doubt =
                    column.guess() == null ? null : column.guess().doubt();
            if (doubt != null) {
                throw source.problem(
                        doubt.line(),
                        "'%s' in the column '%s' can be read as two numbers. Give --decimal point or --decimal comma."
                                .formatted(doubt.text(), column.name()));
            }
        }
        return DecimalMark.POINT;
    }

    private BsonValue read(Column column, String cell, long line) {
        if (column.stated() == null) {
            return column.guess() == null
                    ? new BsonString(cell)
                    : column.guess().read(cell, usualMark);
        }
        try {
            return column.stated().read(cell);
        } catch (CoreException badCell) {
            throw source.problem(line, "In the column '" + column.name() + "': " + badCell.getMessage());
        }
    }
}
