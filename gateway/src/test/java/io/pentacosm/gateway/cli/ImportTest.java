package io.pentacosm.gateway.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import io.pentacosm.gateway.Pentacosm;
import io.pentacosm.gateway.support.TestServer;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ImportTest {
    private static final String CLEAN = """
            id,name,zip,price,paid
            1,Zoë,01234,1200.5,true
            2,"Smith, Jo",98052,3,false
            """;
    private static final List<String> CLEAN_RECORDS = List.of(
            "{'id':'1','name':'Zoë','zip':'01234','price':1200.5,'paid':true}",
            "{'id':'2','name':'Smith, Jo','zip':'98052','price':3,'paid':false}");

    private final Pentacosm server = TestServer.shared();
    private final String database = TestServer.uniqueName("imports");
    private final String target = database + "/items";

    @TempDir
    private Path folder;

    static Stream<Arguments> sameAsClean() {
        String semicolons = "id;name;zip;price;paid\n1;Zoë;01234;1.200,5;TRUE\n2;Smith, Jo;98052;3;FALSE\n";
        String json = String.join("\n", CLEAN_RECORDS).replace('\'', '"');
        return Stream.of(
                Arguments.of("clean.csv", CLEAN),
                Arguments.of("mark-and-crlf.csv", "\uFEFF" + CLEAN.replace("\n", "\r\n")),
                Arguments.of("old-mac.csv", CLEAN.replace("\n", "\r")),
                Arguments.of("semicolons.csv", semicolons),
                Arguments.of("excel-hint.csv", "sep=;\n" + semicolons),
                Arguments.of("tabs.txt", semicolons.replace(';', '\t')),
                Arguments.of("title.csv", "Orders in May\n\n" + CLEAN),
                Arguments.of("padded-title.csv", "Orders,,,,\nExported,today,,,\n,,,,\n" + CLEAN),
                Arguments.of("empty-rows.csv", CLEAN.replace("\n", "\n,,,,\n\n")),
                Arguments.of("empty-columns.csv", CLEAN.replace("\n", ",,\n")),
                Arguments.of("spaces.csv", CLEAN.replace(",", ", ").replace(",  Jo", ", Jo")),
                Arguments.of("joined.csv", CLEAN.replace("\n2", "\nid,name,zip,price,paid\n2")),
                Arguments.of("grouped.csv", CLEAN.replace("1200.5", "\"1,200.50\"")),
                Arguments.of("lines.jsonl", "\uFEFF" + json.replace("\n", "\r\n\r\n")),
                Arguments.of("array.json", "// orders\n[" + json.replace("\n", ",\n") + ",\n]"),
                Arguments.of("numeric-ids", json.replace("\"1\"", "1")),
                Arguments.of("cosmos.json", json.replace("}", ",\"_rid\":\"x\",\"_etag\":\"y\",\"_ts\":1}")));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void sameAsClean(String name, String content) throws IOException {
        importFile(name, content, UTF_8).succeeds();
        assertThat(records()).containsExactlyInAnyOrderElementsOf(CLEAN_RECORDS);
    }

    static Stream<Arguments> malformed() {
        return Stream.of(
                Arguments.of("a.csv", "id,n\n1,\"two\nlines\"\n2,3,4\n", "line 4: Column 3 has a value"),
                Arguments.of("a.csv", "id,n,m\n1,2,3\n\nSource: us\n", "line 4: The row ends before the column 'n'"),
                Arguments.of("a.csv", "id,n\n1,2\n2,\"open\n3,4\n", "line 3: A quote is not closed"),
                Arguments.of("a.csv", "id,n,n\n1,2,3\n", "line 1: Two columns are named 'n'"),
                Arguments.of("a.csv", "id;n\n1;7\n2;1.234\n", "line 3: '1.234' in the column 'n' can be read as two"),
                Arguments.of("a.csv", "id,at:date\n1,01/02/2024\n", "line 2: In the column 'at'"),
                Arguments.of("a.csv", "", "no header"),
                Arguments.of("a.csv", "sep=\"\nid,n\n1,2,3\n", "line 2"),
                Arguments.of("a.xlsx", "PK", "Save the sheet as CSV"),
                Arguments.of("a.jsonl", "{\"id\":\"a\"}\n{\"id\":\n{\"id\":\"c\"}\n", "line 2: This is not valid JSON"),
                Arguments.of("a.jsonl", "{\"id\":\"a\"}\n\n{\"a\":1,\"a\":2}\n", "line 3: This is not valid JSON"),
                Arguments.of("a.json", "[{\"id\":\"a\"},\n 5]", "line 2: A record must be a JSON object"),
                Arguments.of("a.json", "[{\"id\":\"a\"},\n", "line 2: This is not valid JSON"),
                Arguments.of("a.json", "{\"at\":{\"$date\":\"soon\"}}", "line 1: 'soon' is not a date"),
                Arguments.of("a.json", "{\"_id\":{\"$oid\":\"1\"}}", "line 1: {\"$oid\":\"1\"} is not valid"));
    }

    @ParameterizedTest(name = "{2}")
    @MethodSource
    void malformed(String name, String content, String message) throws IOException {
        importFile(name, content, UTF_8).failsInOneLine(message);
        assertThat(server.account().findDatabase(database)).isNull();
    }

    @Test
    void anotherEncodingIsNamedOrMarkedAndNeverGuessed() throws IOException {
        importFile("a.csv", CLEAN, ISO_8859_1).failsInOneLine("not UTF-8", "--encoding");
        importFile("a.csv", CLEAN, ISO_8859_1, "--encoding=windows-1252").succeeds();
        assertThat(records()).containsExactlyInAnyOrderElementsOf(CLEAN_RECORDS);
        importFile("a.csv", CLEAN, UTF_16).succeeds();
        assertThat(records()).containsExactlyInAnyOrderElementsOf(CLEAN_RECORDS);
    }

    @Test
    void whatANumberWouldDamageStaysText() throws IOException {
        String row = "a,123456789012345678901,+4420,12e3,0.12345678901234567891,7,9007199254740993,1E+05";
        importFile("a.csv", "id,card,phone,code,exact,rank,big,power\n" + row, UTF_8, "--text=rank")
                .succeeds();
        assertThat(records())
                .containsExactly("{'id':'a','card':'123456789012345678901','phone':'+4420','code':'12e3',"
                        + "'exact':'0.12345678901234567891','rank':'7','big':{'$numberLong':'9007199254740993'},"
                        + "'power':100000.0}");
    }

    @Test
    void whatMaySurpriseTheUserIsSaid() throws IOException {
        String csv = "Prices\nSKU,price\n007,1.5\n8,n/a\nTotal,1.5\n";
        assertThat(importFile("a.csv", csv, UTF_8).succeeds().err())
                .contains("Skipped line 1", "'price' is kept as text, since line 4 has 'n/a'")
                .contains("Line 5 looks like a total", "were given one: 3");
    }

    @Test
    void namesAnIdInAnotherLetterCaseAndDatesInAnotherSpelling() throws IOException {
        String csv = """
ID;a;b;c;d;iso;version
1;31/01/2030;2030.1.31;31-Jan-30;January 31, 2030 9:00;2030-01-31;1.2.3
""";
        assertThat(importFile("a.csv", csv, UTF_8).succeeds().err())
                .contains(
                        "'ID' is not 'id'", "'a' is kept as written, as in '31/01/2030'", "'b' is", "'c' is", "'d' is")
                .doesNotContain("'iso'", "'version'");
    }

    @Test
    void theIdCanComeFromAnyFieldAndDatesInTheUsualSpellings() throws IOException {
        String csv = "SKU,at:date\n7,2030-01-31\n8,2030-01-31 01:00:00+0100\n9,2030-01-31T00:00\n";
        importFile("a.csv", csv, UTF_8, "--id=SKU").succeeds();
        assertThat(records())
                .containsExactlyInAnyOrderElementsOf(Stream.of(7, 8, 9)
                        .map(n -> "{'id':'%d','SKU':'%d','at':{'$date':'2030-01-31T00:00:00.000Z'}}".formatted(n, n))
                        .toList());
    }

    @Test
    void recordsWithoutIdsAreAllKeptAndAnImportCanBeRepeated() throws IOException {
        importFile("a.csv", "event,n\nclick,1\nclick,1\n", UTF_8).succeeds();
        importFile("a.csv", "event,n\nclick,1\nclick,1\n", UTF_8).succeeds();
        assertThat(records()).hasSize(2);
        importFile("b.csv", "event,n\nclick,1\n", UTF_8).succeeds();
        assertThat(records()).hasSize(3);
    }

    @Test
    void aRepeatedKeyStopsTheImportEvenBatchesApart() throws IOException {
        String rows = IntStream.rangeClosed(1, 1201)
                .mapToObj(n -> n % 1200 + "," + n + "\n")
                .collect(Collectors.joining("", "id,n\n", ""));
        Run refused = importFile("a.csv", rows, UTF_8);
        assertThat(refused.status()).isOne();
        assertThat(refused.err()).contains("line 1202: An earlier record", "imported before it: 1200");
        assertThat(records()).hasSize(1200).contains("{'id':'1','n':1}");

        importFile("a.csv", rows, UTF_8, "--allow-duplicates").succeeds();
        assertThat(records()).hasSize(1200).contains("{'id':'1','n':1201}");
    }

    @Test
    void thePartitionKeyMustBeInTheFileAndFitTheContainer() throws IOException {
        String json = "{\"id\":\"a\",\"city\":\"Oslo\"}\n{\"id\":\"a\",\"city\":\"Bern\"}";
        importFile("a.json", json, UTF_8, "--partition-key=/City").failsInOneLine("'City'", "id, city");
        assertThat(importFile("a.json", json, UTF_8, "--partition-key=city")
                        .succeeds()
                        .err())
                .contains("partitioned by /city", "2 of 2", "Imported 2 records");
        importFile("a.json", json, UTF_8, "--partition-key=/id").failsInOneLine("partitioned by /city");
    }

    @Test
    void readsStandardInputAndRefusesAReadOnlyKey() {
        Run.withInput(CLEAN, Run.environmentOf(server), "import", target, "-").succeeds();
        assertThat(records()).hasSize(2);
        Run.withInput("{}", Run.environmentOf(server), "import", target, "-", "--key", TestServer.READ_ONLY_KEY)
                .failsInOneLine("read-only");
        Run.against(server, "export", target, "--key", TestServer.WRONG_KEY).failsInOneLine("key is wrong", "--key");
        Run.against(server, "import", target, "absent.csv").failsInOneLine("absent.csv", "no such file");
    }

    @Test
    void initLoadsEachFileOnceAndTheFolderAloneFindsTheServer() throws IOException {
        Path data = folder.resolve("data");
        Path init = Files.createDirectories(folder.resolve("init/shop")).getParent();
        Files.writeString(init.resolve("shop/orders@zip.csv"), CLEAN);
        Files.writeString(init.resolve("README.md"), "Not data");
        try (var first = Pentacosm.inFolder(data).init(init).start()) {
            assertThat(first.account()
                            .container("shop", "orders")
                            .settings()
                            .keys()
                            .partition())
                    .hasToString("[/zip]");
            assertThat(Run.of(Map.of(), "export", "shop/orders", "--data", data).out())
                    .hasLineCount(2);
            first.account().container("shop", "orders").truncate();
        }
        Files.writeString(init.resolve("shop.later.json"), "[{}]");
        try (var second = Pentacosm.inFolder(data).init(init).start()) {
            assertThat(Run.against(second, "export", "shop/orders").succeeds().out())
                    .isEmpty();
            assertThat(Run.against(second, "export", "shop/later").out()).hasLineCount(1);
        }
        Files.writeString(init.resolve("shop/bad.json"), "\n{");
        Run.of(Map.of(), "serve", "--data", data, "--init", init).failsInOneLine("bad.json, line 2");
    }

    private Run importFile(String name, String content, Charset encoding, Object... options) throws IOException {
        Path file = Files.writeString(folder.resolve(name), content, encoding);
        return Run.against(server, ObjectArrays.concat(new Object[] {"import", target, file}, options, Object.class));
    }

    private List<String> records() {
        return Run.against(server, "export", target)
                .succeeds()
                .out()
                .replace('"', '\'')
                .lines()
                .toList();
    }
}
