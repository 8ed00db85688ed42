package io.pentacosm.nosql.query;

import static org.assertj.core.api.Assertions.assertThat;

import io.pentacosm.core.Container;
import io.pentacosm.core.catalog.ContainerSettings;
import io.pentacosm.core.catalog.IndexDefinition;
import io.pentacosm.core.catalog.KeyLayout;
import io.pentacosm.core.catalog.Throughput;
import io.pentacosm.core.mapping.JsonText;
import io.pentacosm.core.value.FieldPath;
import io.pentacosm.core.value.Tagged;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonType;
import org.bson.BsonValue;

/** Whatever the planner makes of a query, its results are those of the same query over the list of all views. */
class QueriesSeeTheViewTest {
    private static final List<BsonValue> JSON = BsonArray.parse("""
            [null, true, false, 0, 1, 2.5, -3, 0.1, {$numberLong: "9007199254740993"}, "", "a", "ab", "abcd", "b", "~", "~1",
             "1", "a/b", "NaN", "😀", [], [1, "a"], [[2.5]], {x: 1}, {x: "a"}, [{x: 1}, {x: [0]}]]""");

    private static final List<BsonValue> OTHERS = Stream.concat(
                    BsonArray.parse("""
                    [{$numberDecimal: "0.1"}, {$numberDecimal: "1.0000000000000000000001"}, {$numberDecimal: "1E+400"},
                     {$numberDouble: "NaN"}, {$numberDouble: "-Infinity"}, {$date: "2024-05-17T13:47:09Z"}, {$undefined: true},
                     {$oid: "65a000000000000000000001"}, {$binary: {base64: "abcd", subType: "80"}},
                     {$uuid: "00112233-4455-6677-8899-aabbccddeeff"}, {$timestamp: {t: 1, i: 2}}, [{$numberDecimal: "0.1"}]]""").stream(),
                    Stream.of(Tagged.time(Instant.parse("2024-05-17T13:47:09.0000001Z"))))
            .toList();

    private static final List<String> PATHS = List.of(
            "c.id",
            "c.pk",
            "c.json",
            "c.mixed",
            "c.number",
            "c.text",
            "c.json.x",
            "c.json[0]",
            "c.mixed['$timestamp'].t",
            "c['~id']",
            "c._ts");

    private static TestAccount account;
    private static final Map<Container, List<BsonDocument>> VIEWS = new LinkedHashMap<>();

    @BeforeContainer
    static void fill() {
        account = new TestAccount();
        ContainerSettings composite = TestAccount.INDEXED
                .withIndex(IndexDefinition.ascending("plain", FieldPath.of("number"), FieldPath.of("text")))
                .withThroughput(Throughput.manual(30_000));
        ContainerSettings byId = ContainerSettings.of(
                        KeyLayout.sorted(List.of(FieldPath.ID), KeyLayout.Spelling.IDS_BARE))
                .withIndex(IndexDefinition.ascending("mixed", FieldPath.of("mixed")))
                .withIndex(IndexDefinition.ascending("json", FieldPath.of("json")));
        for (Container container : List.of(
                account.container(composite, items(false)),
                account.container(TestAccount.INDEXED, items(true)),
                account.container(byId, items(true)))) {
            VIEWS.put(container, TestAccount.views(container));
        }
    }

    @AfterContainer
    static void close() {
        account.close();
    }

    private static List<BsonDocument> items(boolean awkwardKeys) {
        Random random = new Random(7);
        List<BsonValue> mixed = Stream.concat(JSON.stream(), OTHERS.stream()).toList();
        List<BsonValue> keys = (awkwardKeys ? mixed : JSON)
                .stream()
                        .filter(value ->
                                !value.isArray() && !value.isDocument() && value.getBsonType() != BsonType.UNDEFINED)
                        .toList();
        return IntStream.range(0, 80)
                .mapToObj(index -> {
                    BsonDocument item = new BsonDocument("mixed", mixed.get(index % mixed.size()));
                    Map<String, List<BsonValue>> choices = new TreeMap<>(Map.of(
                            "pk",
                            keys,
                            "json",
                            JSON,
                            "id",
                            JSON,
                            "number",
                            JSON.subList(3, 9),
                            "text",
                            JSON.subList(9, 20)));
                    choices.forEach((name, values) -> {
                        if (random.nextInt(8) > 0) {
                            item.put(name, values.get(random.nextInt(values.size())));
                        }
                    });
                    return awkwardKeys && index < keys.size() ? item.append("_id", keys.get(index)) : item;
                })
                .toList();
    }

    @Provide
    Arbitrary<String> queries() {
        Arbitrary<String> paths = Arbitraries.of(PATHS);
        Stream<BsonValue> shown = VIEWS.values().stream()
                .flatMap(List::stream)
                .flatMap(view -> Stream.of("mixed", "pk", "id").map(view::get));
        Arbitrary<String> values = Arbitraries.of(shown.filter(Objects::nonNull)
                .map(JsonText::text)
                .filter(text -> !text.matches("\"i\\d\\d\""))
                .distinct()
                .sorted()
                .toList());
        Arbitrary<String> forms = Arbitraries.of(
                "$p = $v",
                "$p = $v",
                "$v = $p",
                "$p < $v",
                "$p >= $v",
                "$v < $p",
                "$p != $v",
                "$p < '\\uDBFF'",
                "$p BETWEEN $v AND $w",
                "$p IN ($v, $w)",
                "$p",
                "NOT $p",
                "NOT ($p = $v)",
                "IS_NULL($p)",
                "STARTSWITH($p, $v)",
                "STARTSWITH($p, 'A', true)",
                "$p LIKE '2024%'",
                "$p LIKE 'a_'",
                "ARRAY_CONTAINS($p, $v)",
                "ARRAY_CONTAINS($p, {x: 1}, true)",
                "ARRAY_CONTAINS([$v, $w], $p)",
                "ARRAY_CONTAINS_ANY($p, $v, $w)",
                "EXISTS(SELECT * FROM e IN $p WHERE e = $v OR e.x >= $w)",
                "EXISTS(SELECT VALUE COUNT(1) FROM e IN $p WHERE e = $v)");
        Arbitrary<String> tests = Combinators.combine(forms, paths, values, values)
                .as((form, path, v, w) -> form.replace("$v", v).replace("$w", w).replace("$p", path));
        Arbitrary<String> filters = Arbitraries.oneOf(
                tests,
                tests,
                Combinators.combine(tests, Arbitraries.of(" AND ", " OR "), tests)
                        .as((left, link, right) -> left + link + right));
        Arbitrary<String> orders = Arbitraries.oneOf(
                Arbitraries.just(""),
                Combinators.combine(paths, Arbitraries.of("", " DESC"))
                        .as((path, direction) -> " ORDER BY " + path + direction),
                Arbitraries.of(" ORDER BY c.number, c.text", " ORDER BY c.number DESC, c.text DESC"));
        Arbitrary<String> sources = Arbitraries.of("c", "c", "c JOIN n IN c.json", "(SELECT VALUE r FROM r) c");
        return Combinators.combine(sources, filters, orders)
                .as((source, filter, order) -> "SELECT VALUE c._rid FROM " + source + " WHERE " + filter + order);
    }

    @Property(tries = 500, seed = "20240517")
    void matchesTheViews(@ForAll("queries") String sql) {
        QuerySpec query = new QuerySpec(sql);
        VIEWS.forEach((container, views) -> {
            List<BsonValue> expected =
                    Queries.overList(query, views, new Paging(0, null)).rows();

            assertThat(TestAccount.results(container, query, 7))
                    .as(container.name())
                    .isEqualTo(expected);
        });
    }
}
