package io.pentacosm.gateway.cassandra;

import static java.util.stream.Collectors.joining;

import io.pentacosm.gateway.cassandra.RandomTable.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * An endless sequence of statements on one table, some of them invalid. Either every write names one of a few timestamps,
 * so that writes arrive out of order and tie; or none does, and some have conditions.
 */
final class RandomStatements {
    private static final List<String> SLICES = List.of("<", "<=", ">", ">=");

    private final RandomTable table;
    private final Random random;
    private final boolean timed;
    private int count;
    /** In a batch with conditions, Cassandra finds no list in a row that it does not test. */
    private boolean mayReadLists;

    RandomStatements(RandomTable table) {
        this.table = table;
        this.random = table.random;
        this.timed = random.nextBoolean();
    }

    String next() {
        count++;
        if (chance(45)) {
            return select();
        }
        boolean batch = chance(12);
        mayReadLists = timed || !batch;
        if (batch) {
            List<String> partition = chance(70) ? equalities(table.partition) : null;
            return some(
                            2,
                            4,
                            () -> write(
                                            partition != null ? partition : equalities(table.partition),
                                            partition != null && chance(25))
                                    + ";")
                    .stream()
                    .collect(joining(" ", "BEGIN BATCH ", " APPLY BATCH"));
        }
        return write(equalities(table.partition), chance(30));
    }

    private String write(List<String> partition, boolean mayTest) {
        boolean conditional = mayTest && !timed;
        int kind = random.nextInt(10);
        return kind < 4
                ? insert(partition, conditional)
                : kind < 8 ? update(partition, conditional) : delete(partition, conditional);
    }

    private String insert(List<String> partition, boolean conditional) {
        boolean onlyStatics = !table.statics.isEmpty() && chance(15);
        List<Column> others = new ArrayList<>(onlyStatics ? table.statics : allValues());
        others.removeIf(column -> chance(50));
        List<String> pairs = new ArrayList<>(partition);
        pairs.addAll(onlyStatics ? List.of() : equalities(table.clustering));
        others.forEach(column -> pairs.add(column.name() + " = " + valueOrNull(column)));
        return "INSERT INTO t (%s) VALUES (%s)%s%s"
                .formatted(side(pairs, 0), side(pairs, 1), conditional ? " IF NOT EXISTS" : "", using(true));
    }

    private static String side(List<String> equalities, int side) {
        return equalities.stream().map(pair -> pair.split(" = ", 2)[side]).collect(joining(", "));
    }

    private String update(List<String> partition, boolean conditional) {
        boolean onlyStatics = !table.statics.isEmpty() && chance(15);
        List<String> changes = some(1, 2, () -> assignment(table.pick(onlyStatics ? table.statics : allValues())));
        List<String> where = new ArrayList<>(partition);
        where.addAll(onlyStatics ? List.of() : rows());
        return "UPDATE t%s SET %s WHERE %s%s"
                .formatted(
                        using(true),
                        String.join(", ", changes),
                        String.join(" AND ", where),
                        conditional ? conditions() : "");
    }

    private String assignment(Column column) {
        String name = column.name();
        String number = value(RandomTable.NUMBER);
        String text = valueOrNull(RandomTable.TEXT);
        List<String> forms = new ArrayList<>(List.of(name + " = " + valueOrNull(column)));
        switch (column.type()) {
            case "list<int>" ->
                forms.addAll(List.of(
                                "l = l + " + value(column),
                                "l = " + value(column) + " + l",
                                "l = l - " + value(column),
                                "l[" + random.nextInt(2) + "] = " + number)
                        .subList(0, mayReadLists ? 4 : 2));
            case "set<int>" -> forms.addAll(List.of(name + " += " + value(column), name + " -= " + value(column)));
            case "map<int, text>" ->
                forms.addAll(List.of(
                        "m = m + " + value(column),
                        "m = m - " + value(RandomTable.SET),
                        "m[" + number + "] = " + text));
            case "pair" -> forms.addAll(List.of("u.a = " + number, "u.b = " + text));
            default -> {}
        }
        return table.pick(forms);
    }

    private String delete(List<String> partition, boolean conditional) {
        List<String> where = new ArrayList<>(partition);
        boolean columns = chance(40);
        where.addAll(columns || conditional || chance(40) ? rows() : slice());
        String number = value(RandomTable.NUMBER);
        String targets = columns
                ? String.join(
                                ", ",
                                some(
                                        1,
                                        2,
                                        () -> chance(60)
                                                ? table.pick(allValues()).name()
                                                : table.pick(List.of(
                                                        mayReadLists ? "l[0]" : "l", "m[" + number + "]", "u.a"))))
                        + " "
                : "";
        return "DELETE %sFROM t%s WHERE %s%s"
                .formatted(targets, using(false), String.join(" AND ", where), conditional ? conditions() : "");
    }

    /** No two writes have the same TTL, since which of two equal ones ends later depends on the clock. */
    private String using(boolean mayExpire) {
        List<String> options = new ArrayList<>();
        if (timed) {
            options.add("TIMESTAMP " + (count / 8 + random.nextInt(8)));
        }
        if (mayExpire && chance(15)) {
            options.add("TTL " + (1000 * (1 + random.nextInt(100_000)) + 900));
        }
        return options.isEmpty() ? "" : " USING " + String.join(" AND ", options);
    }

    private String conditions() {
        return chance(25)
                ? " IF EXISTS"
                : " IF "
                        + String.join(" AND ", some(1, 2, () -> {
                            Column column = table.pick(allValues());
                            return switch (random.nextInt(6)) {
                                case 0 -> column.name() + " IN (" + valueOrNull(column) + ", " + value(column) + ")";
                                case 1 -> column.name() + " " + table.pick(SLICES) + " " + value(column);
                                case 2 ->
                                    table.pick(List.of(
                                            "m[1] != 'x'",
                                            "l[0] = 1",
                                            "u.a = null",
                                            "s CONTAINS 1",
                                            "m CONTAINS KEY 1"));
                                default ->
                                    column.name() + table.pick(List.of(" = ", " != ", " != ")) + valueOrNull(column);
                            };
                        }));
    }

    private String select() {
        List<String> where = new ArrayList<>(partitions());
        boolean listed = where.size() == table.partition.size()
                && where.stream().noneMatch(relation -> relation.startsWith("token"));
        where.addAll(chance(listed ? 60 : 10) ? slice() : List.of());
        boolean filters = chance(25);
        where.addAll(filters ? some(1, 2, this::filter) : List.of());
        boolean groups = chance(15);
        boolean distinct = !groups && chance(8);
        boolean ordered = chance(listed ? 30 : 2) && !table.clustering.isEmpty();
        List<Column> groupedBy = Stream.concat(
                        table.partition.stream(), table.clustering.stream().limit(random.nextInt(3)))
                .toList();
        return "SELECT "
                + (distinct
                        ? "DISTINCT "
                                + RandomTable.names(Stream.concat(table.partition.stream(), table.statics.stream())
                                        .toList())
                        : selectors(groups, ordered))
                + " FROM t" + (where.isEmpty() ? "" : " WHERE " + String.join(" AND ", where))
                + (groups ? " GROUP BY " + RandomTable.names(groupedBy) : "")
                + (ordered ? " ORDER BY c0 " + table.pick(List.of("ASC", "DESC")) : "")
                + (chance(15) ? " PER PARTITION LIMIT " + (1 + random.nextInt(3)) : "")
                + (chance(25) ? " LIMIT " + (1 + random.nextInt(6)) : "")
                + (chance(filters || !listed ? 75 : 10) ? " ALLOW FILTERING" : "");
    }

    /** Cassandra sorts JSON from several partitions by the wrong column. */
    private String selectors(boolean groups, boolean ordered) {
        String key = RandomTable.names(Stream.concat(table.partition.stream(), table.clustering.stream())
                .toList());
        if (groups || chance(8)) {
            return key + ", count(*), count(v), sum(n), max(v), min(n)";
        }
        return table.pick(List.of(
                "*",
                "*",
                "*",
                ordered ? "*" : "JSON *",
                key + ", token(" + RandomTable.names(table.partition) + "), m[1], s[1..2], u.b, n * 2",
                key + ", ttl(n) / 1000, ttl(v) / 1000"
                        + (timed ? ", writetime(n), writetime(v), writetime(m), maxwritetime(s)" : "")));
    }

    private List<String> partitions() {
        int kind = random.nextInt(10);
        if (kind < 6) {
            return table.partition.stream()
                    .map(column -> chance(25) ? in(column) : equality(column))
                    .toList();
        }
        String token = "token(" + RandomTable.names(table.partition) + ") ";
        Supplier<String> bound =
                () -> chance(50) ? " " + random.nextLong() : " token(" + side(equalities(table.partition), 1) + ")";
        return switch (kind) {
            case 6 -> List.of(token + table.pick(SLICES) + bound.get());
            case 7 -> List.of(token + ">" + bound.get(), token + "<=" + bound.get());
            default -> List.of();
        };
    }

    private String filter() {
        String number = value(RandomTable.NUMBER);
        if (chance(35)) {
            return table.pick(List.of(
                    "s CONTAINS " + number,
                    "l CONTAINS " + number,
                    "m CONTAINS 'x'",
                    "m CONTAINS KEY " + number,
                    "m[1] = 'x'",
                    "f CONTAINS 1"));
        }
        Column column = table.pick(Stream.of(
                        List.of(RandomTable.NUMBER, RandomTable.NUMBER, RandomTable.TEXT, RandomTable.FROZEN),
                        table.statics,
                        table.clustering)
                .flatMap(List::stream)
                .toList());
        return chance(50)
                ? equality(column)
                : chance(25) ? in(column) : column.name() + " " + table.pick(SLICES) + " " + value(column);
    }

    private List<String> rows() {
        return table.clustering.stream()
                .map(column -> chance(10) ? in(column) : equality(column))
                .toList();
    }

    /** Some leading clustering columns, then perhaps a range or a list of tuples on the next. */
    private List<String> slice() {
        int fixed = random.nextInt(table.clustering.size() + 1);
        List<String> where = new ArrayList<>(rows().subList(0, fixed));
        List<Column> rest = table.clustering.subList(fixed, table.clustering.size());
        if (rest.isEmpty() || chance(20)) {
            return where;
        }
        if (chance(15)) {
            where.add(
                    "(" + RandomTable.names(rest) + ") IN (" + String.join(", ", some(1, 3, () -> tuple(rest))) + ")");
            return where;
        }
        for (String operator : table.pick(List.of(List.of(">"), List.of("<"), List.of(">", "<")))) {
            List<Column> columns = rest.subList(0, 1 + random.nextInt(rest.size()));
            String comparison = " " + operator + (chance(50) ? "= " : " ");
            where.add(
                    chance(50)
                            ? rest.get(0).name() + comparison + value(rest.get(0))
                            : "(" + RandomTable.names(columns) + ")" + comparison + tuple(columns));
        }
        return where;
    }

    private String tuple(List<Column> columns) {
        return columns.stream().map(this::value).collect(joining(", ", "(", ")"));
    }

    private List<Column> allValues() {
        return Stream.concat(table.regular.stream(), table.statics.stream()).toList();
    }

    private List<String> equalities(List<Column> columns) {
        return columns.stream().map(this::equality).toList();
    }

    private String equality(Column column) {
        return column.name() + " = " + value(column);
    }

    private String in(Column column) {
        return column.name() + " IN (" + String.join(", ", some(1, 3, () -> value(column))) + ")";
    }

    private String value(Column column) {
        return table.pick(column.values());
    }

    private String valueOrNull(Column column) {
        return chance(15) ? "null" : value(column);
    }

    private List<String> some(int least, int most, Supplier<String> next) {
        return Stream.generate(next).limit(random.nextInt(least, most + 1)).toList();
    }

    private boolean chance(int percent) {
        return random.nextInt(100) < percent;
    }
}
