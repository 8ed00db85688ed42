package io.pentacosm.gateway.cassandra;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A table of random shape. Its columns have few values each, so that statements meet on the same rows. */
final class RandomTable {
    record Column(String name, String type, List<String> values) {}

    private static final List<Column> KEY_TYPES = List.of(
            type("int", "-1", "0", "7"),
            type("text", "'a'", "'ab'", "'é'"),
            type("bigint", "-5000000000", "2", "3"),
            type("double", "-1.5", "0.25", "1e10"),
            type("varint", "-200", "5", "123456789012345678901234567890"),
            type("decimal", "-0.5", "1.25", "30"),
            type("blob", "0x00", "0x0000", "0xff"),
            type("timestamp", "'1969-12-31'", "1000", "'2020-02-29 10:00+0100'"),
            type("date", "'1960-01-01'", "'2020-01-01'", "'2020-01-02'"),
            type(
                    "timeuuid",
                    "50554d6e-29bb-11e5-b345-feff819cdc9f",
                    "50554d6e-29bb-11e5-8345-7eff819cdc9f",
                    "00554d6e-29bc-11e5-b345-feff819cdc9f"),
            type(
                    "uuid",
                    "f0554d6e-29bb-11e5-b345-feff819cdc9f",
                    "123e4567-e89b-42d3-a456-426614174000",
                    "923e4567-e89b-42d3-a456-426614174000"),
            type("frozen<list<int>>", "[1]", "[1, 2]", "[-3]"),
            type("frozen<tuple<int, text>>", "(1, 'a')", "(1, 'b')", "(0, 'z')"));

    static final Column NUMBER = new Column("n", "int", List.of("1", "2", "3", "-4"));
    static final Column TEXT = new Column("v", "text", List.of("'x'", "'y'", "'z'"));
    static final Column LIST = new Column("l", "list<int>", List.of("[1]", "[2, 1]", "[3, 3, 2]"));
    static final Column SET = new Column("s", "set<int>", List.of("{1}", "{2, 1}", "{3, -4}"));
    static final Column MAP = new Column("m", "map<int, text>", List.of("{1: 'x'}", "{2: 'y', 1: 'z'}", "{3: 'x'}"));
    static final Column USER = new Column("u", "pair", List.of("{a: 1}", "{a: 2, b: 'x'}", "{b: 'y'}"));
    static final Column FROZEN = new Column("f", "frozen<set<int>>", List.of("{}", "{1}", "{2, 1}"));

    final Random random;
    final List<Column> partition;
    final List<Column> clustering;
    final List<Column> statics;
    final List<Column> regular = List.of(NUMBER, TEXT, LIST, SET, MAP, USER, FROZEN);
    final List<Boolean> descending;
    private final List<String> indexed;

    RandomTable(Random random) {
        this.random = random;
        partition = keys("p", 1 + random.nextInt(3) / 2);
        clustering = keys("c", List.of(0, 1, 1, 2, 2, 2, 3).get(random.nextInt(7)));
        descending = clustering.stream().map(column -> random.nextBoolean()).toList();
        statics = clustering.isEmpty() || random.nextInt(3) == 0
                ? List.of()
                : List.of(new Column("sn", "int", NUMBER.values()), new Column("ss", "set<int>", SET.values()));
        indexed = random.nextInt(3) == 0
                ? List.of("n", pick(List.of("s", "l", "m", "keys(m)", "entries(m)")))
                : List.of();
    }

    private static Column type(String type, String... values) {
        return new Column("", type, List.of(values));
    }

    private List<Column> keys(String prefix, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> {
                    Column kind = pick(KEY_TYPES);
                    return new Column(prefix + i, kind.type(), kind.values());
                })
                .toList();
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    static String names(List<Column> columns) {
        return columns.stream().map(Column::name).collect(joining(", "));
    }

    List<String> definitions() {
        String columns = Stream.of(partition, clustering, statics, regular)
                .flatMap(List::stream)
                .map(column -> column.name() + " " + column.type() + (statics.contains(column) ? " STATIC" : ""))
                .collect(joining(", "));
        String order = IntStream.range(0, clustering.size())
                .mapToObj(i -> "c" + i + (descending.get(i) ? " DESC" : " ASC"))
                .collect(joining(", "));
        String rest =
                clustering.isEmpty() ? "))" : ", " + names(clustering) + ")) WITH CLUSTERING ORDER BY (" + order + ")";
        return Stream.concat(
                        Stream.of(
                                "CREATE TYPE pair (a int, b text)",
                                "CREATE TABLE t (" + columns + ", PRIMARY KEY ((" + names(partition) + ")" + rest),
                        indexed.stream().map(target -> "CREATE INDEX ON t (" + target + ")"))
                .toList();
    }
}
