package io.pentacosm.table.odata;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.pentacosm.table.wire.TableException;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.bson.BsonBoolean;
import org.bson.BsonDouble;
import org.bson.BsonInt32;
import org.bson.BsonInt64;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FilterParserTest {
    @Test
    void notBindsTighterThanAndWhichBindsTighterThanOr() {
        Filter a = new Filter.Comparison("a", Operator.EQ, new BsonInt64(1));
        Filter b = new Filter.Comparison("b", Operator.LT, new BsonDouble(-2.5));
        Filter c = new Filter.Comparison("c", Operator.EQ, BsonBoolean.TRUE);

        assertThat(FilterParser.parse("not a eq 1 and -2.5 gt b or c"))
                .isEqualTo(new Filter.Or(List.of(new Filter.And(List.of(new Filter.Not(a), b)), c)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"or", "ge", "mod", "X", "guid", "notes", "~RowKey", "naïve", "a.b"})
    void aPropertyMayLookLikeAKeyword(String name) {
        assertThat(FilterParser.parse(name + " ge 1"))
                .isEqualTo(new Filter.Comparison(name, Operator.GE, new BsonInt64(1)));
    }

    @Test
    void lengthIsNotDepth() {
        Filter filter =
                FilterParser.parse("not (a ne 0) or ".repeat(1500) + "(".repeat(200) + "a eq 7" + ")".repeat(200));

        assertThat(filter.matches(name -> new BsonInt32(7))).isTrue();
        assertThat(filter.matches(name -> new BsonInt32(8))).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"(", "not ", "not (", "f(", "(a or "})
    void deepNestingIsRefused(String opening) {
        assertThatThrownBy(() -> FilterParser.parse(opening.repeat(5000)))
                .isInstanceOf(TableException.class)
                .hasMessageContaining("nests deeper");
    }

    @Property(seed = "8", tries = 2000)
    void anyTextIsAFilterOrARefusal(@ForAll("words") List<String> words) {
        Throwable failure =
                catchThrowable(() -> FilterParser.parse(String.join(" ", words)).matches(name -> new BsonInt32(1)));

        assertThat(failure == null || failure instanceof TableException)
                .as("%s", failure)
                .isTrue();
    }

    @Provide
    Arbitrary<List<String>> words() {
        return Arbitraries.of(
                        "a eq",
                        "a",
                        "lt",
                        "and",
                        "or",
                        "not",
                        "(",
                        ")",
                        ",",
                        "'",
                        "''",
                        "1",
                        "+1",
                        "1e999",
                        "99999999999999999999L",
                        "-INF",
                        "1.5f",
                        "null",
                        "true",
                        "add",
                        "X'f'",
                        "guid''",
                        "datetime'+99999-01-01'",
                        "\0")
                .list()
                .ofMaxSize(6);
    }
}
