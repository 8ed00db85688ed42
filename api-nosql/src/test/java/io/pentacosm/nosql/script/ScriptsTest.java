package io.pentacosm.nosql.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.Resources;
import io.pentacosm.core.mapping.JsonText;
import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.protocol.Status;
import io.pentacosm.nosql.sql.UserFunctions;
import io.pentacosm.nosql.sql.value.Values;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.bson.BsonDocument;
import org.bson.BsonDouble;
import org.bson.BsonNull;
import org.bson.BsonString;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptsTest {
    private static final Pattern CASE = Pattern.compile("# ([^\n]*)\n(.*?)\n([=!]>) ([^\n]*)", Pattern.DOTALL);

    private final MemoryHost host = new MemoryHost();

    /** Each case is a name, a procedure's body, and "=>" with the response or "!>" with a part of the refusal. */
    static List<Arguments> cases() throws IOException {
        List<Arguments> cases = new ArrayList<>();
        for (String topic : List.of("collection", "query-api", "language", "sandbox")) {
            String text = Resources.toString(
                    Resources.getResource(ScriptsTest.class, topic + ".cases"), StandardCharsets.UTF_8);
            CASE.matcher(text)
                    .results()
                    .forEach(found ->
                            cases.add(Arguments.of(found.group(1), found.group(2), found.group(3), found.group(4))));
        }
        return cases;
    }

    @BeforeEach
    void addItems() {
        for (String item :
                List.of("{id: 'a', n: 3, tags: ['x', 'y']}", "{id: 'b', n: 1, tags: ['z']}", "{id: 'c', n: 2}")) {
            host.create("docs", BsonDocument.parse(item));
        }
    }

    private ScriptResult run(String statements) {
        return Scripts.runProcedure(
                "function () { var link = __.getSelfLink(), reply = __.response.setBody;\n" + statements + "\n}",
                List.of(),
                host);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void behavesAsDocumented(String name, String statements, String arrow, String expected) {
        if (arrow.equals("=>")) {
            assertThat(run(statements).body()).as(name).isEqualTo(JsonText.parse(expected));
        } else {
            assertThatThrownBy(() -> run(statements), name)
                    .as(name)
                    .isInstanceOf(NoSqlException.class)
                    .hasMessageContaining(expected);
        }
    }

    @Test
    void passesArgumentsAndCallsHelpers() {
        String body =
                "// Adds.\nfunction add(a, b) { console.log('got', a); __.response.setBody(twice(a) + b[0].n); }\nfunction twice(x) { return 2 * x; }";

        assertThat(Scripts.runProcedure(
                        body, JsonText.parse("[2, [{\"n\": 0.5}]]").asArray(), host))
                .isEqualTo(new ScriptResult(new BsonDouble(4.5), "got 2"));
    }

    @Test
    void fillsInTheMarksOfALoggedLine() {
        assertThat(run("console.log('%s is %s%%. ', 'x', 1); console.log('5%s');")
                        .log())
                .isEqualTo("x is 1%. 5%s");
    }

    @Test
    void letsTriggersChangeTheRequestAndTheResponse() {
        BsonDocument item = BsonDocument.parse("{id: 'd'}");
        String before =
                "function () { var r = getContext().getRequest(), item = r.getBody(); item.by = r.getOperationType(); r.setBody(item); }";
        String after = "function () { __.response.setBody([__.request.getBody().id, __.response.getBody().n]); }";

        assertThat(Scripts.runPreTrigger(before, "Upsert", item, host).body())
                .isEqualTo(BsonDocument.parse("{id: 'd', by: 'Upsert'}"));
        assertThat(Scripts.runPostTrigger(after, "Create", item, BsonDocument.parse("{n: 1}"), host)
                        .body())
                .isEqualTo(JsonText.parse("[\"d\", 1]"));
    }

    @Test
    void callsUserFunctionsWithUndefinedKeptApart() {
        UserFunctions functions = Scripts.userFunctions(
                Map.of("kinds", "(a, b) => [typeof a, typeof b, typeof getContext]", "nothing", "function () {}")::get);

        assertThat(functions.call("kinds", List.of(Values.UNDEFINED, BsonNull.VALUE)))
                .isEqualTo(JsonText.parse("[\"undefined\", \"object\", \"undefined\"]"));
        assertThat(functions.call("nothing", List.of())).isEqualTo(Values.UNDEFINED);
        assertThatThrownBy(() -> functions.require("absent")).hasMessageContaining("'absent'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "function (", "42", "function () { return 1n; }"})
    void refusesABodyThatIsNoFunction(String body) {
        assertThatThrownBy(() -> Scripts.runProcedure(body, List.of(), host))
                .isInstanceOfSatisfying(
                        NoSqlException.class,
                        refusal -> assertThat(refusal.status()).isEqualTo(Status.BAD_REQUEST));
    }

    @Test
    void reportsAnErrorsNumberAsTheSubstatus() {
        assertThatThrownBy(() -> run("__.createDocument(link, {id: 'a'});"))
                .isInstanceOfSatisfying(NoSqlException.class, refusal -> {
                    assertThat(refusal.status()).isEqualTo(Status.BAD_REQUEST);
                    assertThat(refusal.substatus()).isEqualTo(409);
                });
    }

    @Test
    void neverShowsTheServersFailureToTheScript() {
        assertThatThrownBy(() -> run("try { __.readDocument('broken'); } catch (e) {} finally { return; }"))
                .isInstanceOf(IllegalStateException.class);
    }

    @Test
    void keepsNothingFromOneRunToTheNext() {
        run("leaked = 1; Object.prototype.leaked = 2;");

        assertThat(run("reply(typeof leaked + typeof {}.leaked);").body())
                .isEqualTo(new BsonString("undefinedundefined"));
    }
}
