package io.pentacosm.nosql.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pentacosm.nosql.sql.syntax.SqlParser;
import io.pentacosm.nosql.sql.syntax.SqlText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.bson.BsonDocument;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LanguageTest {

    static List<QueryCase> cases() throws IOException {
        List<QueryCase> cases = new ArrayList<>();
        for (String topic : List.of(
                "operators",
                "strings",
                "numbers",
                "types-and-arrays",
                "dates",
                "spatial-and-vectors",
                "clauses",
                "subqueries",
                "groups",
                "errors")) {
            cases.addAll(QueryCase.read(topic));
        }
        return cases;
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void answersAsDocumented(QueryCase test) {
        for (int pageSize : List.of(1, 2, 100)) {
            test.check(() -> Pages.readAll(pageSize, paging -> Queries.overList(test.query(), test.items(), paging)));
        }
    }

    /** Query plans hand SDKs the text of a syntax tree, so that text must mean what the original did. */
    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void meansTheSameWhenWrittenOut(QueryCase test) {
        test.check(() -> {
            QuerySpec rewritten = new QuerySpec(
                    SqlText.of(SqlParser.parseQuery(test.query().text())),
                    test.query().parameters());
            return Pages.readAll(100, paging -> Queries.overList(rewritten, test.items(), paging));
        });
    }

    @Test
    void testsAPatchCondition() {
        Predicate<BsonDocument> condition = Queries.condition("from c where c.stock > 2 and not is_defined(c.sold)");

        assertThat(condition)
                .accepts(BsonDocument.parse("{stock: 3}"))
                .rejects(BsonDocument.parse("{stock: 2}"), BsonDocument.parse("{stock: '3'}"));
        assertThatThrownBy(() -> Queries.condition("c.stock > 2")).hasMessageContaining("incorrect syntax near 'c'");
    }
}
