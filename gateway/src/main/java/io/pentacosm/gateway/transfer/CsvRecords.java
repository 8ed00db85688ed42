package io.pentacosm.gateway.transfer;

import io.pentacosm.core.error.CoreException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** The rows of a CSV file as records with typed fields. An empty cell is a missing field. */
final class CsvRecords implements RecordReader {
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

    /** Reads the whole file, to learn the types. */
    CsvRecords(Source source, ImportOptions options) throws IOException {
        this.source = source;
        table = new CsvTable(source, options.delimiter(), options.headerLine());
        readHeader(options);
        table.forEach(row -> columns.forEach(column -> {
            String cell = row.cells().get(column.index());
            if (column.guess() != null && !cell.isEmpty()) {
                column.guess().see(row.line(), cell);
            }
        }));
        usualMark = chooseMark();
    }

    @Override
    public List<String> notes() {
        List<String> notes = new ArrayList<>();
        table.titles().forEach(title -> notes.add("Skipped line " + title.line() + ", above the header."));
        notes.add("Text columns: " + names(true) + ". Typed columns: " + names(false) + ".");
        return notes;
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
            boolean text =
                    ColumnGuess.isAlwaysText(name) || options.textColumns().contains(name);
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
            ColumnGuess.Doubt doubt =
                    column.guess() == null ? null : column.guess().doubt();
            if (doubt != null) {
                throw source.problem(
                        doubt.line(),
                        "'%s' in the column '%s' can be read as two numbers. Give --decimal point or --decimal comma."
                                .formatted(doubt.cell(), column.name()));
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

    private String names(boolean text) {
        String names = columns.stream()
                .filter(column -> isText(column) == text)
                .map(Column::name)
                .collect(Collectors.joining(", "));
        return names.isEmpty() ? "none" : names;
    }

    private static boolean isText(Column column) {
        return column.guess() != null
                ? column.guess().isText()
                : column.stated() == null || column.stated() == ColumnType.TEXT;
    }
}
