package io.pentacosm.nosql.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import io.pentacosm.core.mapping.JsonText;
import io.pentacosm.nosql.protocol.NoSqlException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.bson.BsonDocument;
import org.bson.BsonValue;

/**
 * A case from a {@code .cases} file. Expected values follow the rules in Microsoft's reference for the query language.
 *
 * <pre>
 * given [items]          the items for the cases below
 * with {"@name": value}  the parameters for the cases below
 * QUERY => [results]     in this order; "~>" in any order; "!>" refused with a message that has this text
 * EXPRESSION -> value    short for SELECT VALUE, with the value or "undefined"
 * </pre>
 *
 * An indented line continues the line before, and {@code #} starts a comment line.
 */
record QueryCase(List<BsonDocument> items, QuerySpec query, String arrow, String expected) {
    private static final Pattern CASE = Pattern.compile("(.*) ([-=~!]>) (.*)");

    static List<QueryCase> read(String topic) throws IOException {
        String text =
                Resources.toString(Resources.getResource(QueryCase.class, topic + ".cases"), StandardCharsets.UTF_8);
        List<QueryCase> cases = new ArrayList<>();
        List<BsonDocument> items = List.of();
        Map<String, BsonValue> parameters = Map.of();
        for (String line : Splitter.on('\n').omitEmptyStrings().split(text.replaceAll("\n +", " "))) {
            if (line.startsWith("given ")) {
                items = JsonText.parse(line.substring(6)).asArray().stream()
                        .map(BsonValue::asDocument)
                        .toList();
            } else if (line.startsWith("with ")) {
                parameters = JsonText.parse(line.substring(5)).asDocument();
            } else if (!line.startsWith("#")) {
                cases.add(parse(line, items, parameters));
            }
        }
        return cases;
    }

    private static QueryCase parse(String line, List<BsonDocument> items, Map<String, BsonValue> parameters) {
        Matcher parts = CASE.matcher(line);
        if (!parts.matches()) {
            throw new IllegalArgumentException("Not a case: " + line);
        }
        if (!parts.group(2).equals("->")) {
            return new QueryCase(items, new QuerySpec(parts.group(1), parameters), parts.group(2), parts.group(3));
        }
        String results = parts.group(3).equals("undefined") ? "[]" : "[" + parts.group(3) + "]";
        return new QueryCase(items, new QuerySpec("SELECT VALUE " + parts.group(1), parameters), "=>", results);
    }

    void check(Supplier<List<BsonValue>> results) {
        if (arrow.equals("!>")) {
            assertThatThrownBy(results::get)
                    .as(query.text())
                    .isInstanceOf(NoSqlException.class)
                    .hasMessageContaining(expected);
        } else if (arrow.equals("=>")) {
            assertThat(results.get())
                    .as(query.text())
                    .containsExactlyElementsOf(JsonText.parse(expected).asArray());
        } else {
            assertThat(results.get())
                    .as(query.text())
                    .containsExactlyInAnyOrderElementsOf(
                            JsonText.parse(expected).asArray());
        }
    }

    @Override
    public String toString() {
        return query.text();
    }
}
