package io.pentacosm.gremlin.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import io.pentacosm.gremlin.error.GremlinException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.tinkerpop.gremlin.structure.util.empty.EmptyGraph;
import org.junit.jupiter.api.Test;

class ScriptCompilerTest {
    /** Every form that is respelled, with its tokens set apart. */
    private static final List<String> SCRIPTS = List.of(
            "g . V ( [ pk , id ] ) . addE ( 'a' ) . to ( g . V ( 'b' ) . next ( ) ) . executionProfile ( )",
            "g . V ( ) . store ( 'x' ) . by ( id , decr ) . aggregate ( Scope . local , 'y' ) . next ( 2 )",
            "g . withStrategies ( PartitionStrategy . build ( ) . partitionKey ( pk ) . readPartitions ( [ 'a' ] )"
                    + " . create ( ) ) . V ( ) . has ( 'a' , regex ( 'b' ) ) . toList ( )",
            "g . tx ( ) . open ( ) ; g . inject ( 1 .. 3 , 1.5m , { 1 } ) . none ( ) ; g . tx ( ) . commit ( )");

    private final ScriptCompiler compiler = new ScriptCompiler();

    @Provide
    Arbitrary<String> damagedScripts() {
        List<String> tokens = Splitter.on(' ').splitToList(String.join(" ", SCRIPTS));
        Arbitrary<Integer> places = Arbitraries.integers().between(0, 99);
        return Combinators.combine(
                        Arbitraries.of(SCRIPTS),
                        places,
                        places,
                        Arbitraries.of(tokens).list().ofMaxSize(2))
                .as((script, place, length, inserted) -> {
                    List<String> damaged = new ArrayList<>(Splitter.on(' ').splitToList(script));
                    int from = place % damaged.size();
                    damaged.subList(from, Math.min(damaged.size(), from + length % 5))
                            .clear();
                    damaged.addAll(from, inserted);
                    return String.join(" ", damaged);
                });
    }

    @Property(tries = 2000, seed = "7")
    void aDamagedScriptCompilesOrIsRefusedWithAStatus(@ForAll("damagedScripts") String script) {
        Throwable failure = catchThrowable(() -> compiler.compile(script, Map.of("pk", "p", "id", 1)));

        assertThat(failure == null || failure instanceof GremlinException)
                .as("%s", failure)
                .isTrue();
    }

    @Provide
    Arbitrary<Object> values() {
        Arbitrary<Object> scalars = Arbitraries.oneOf(
                Arbitraries.strings().all().ofMaxLength(8),
                Arbitraries.strings().withChars("\\u0041'\"$\n").ofMaxLength(8),
                Arbitraries.integers(),
                Arbitraries.longs(),
                Arbitraries.shorts(),
                Arbitraries.bytes(),
                Arbitraries.of(0.1, -0.0, 1e300, Double.NaN, Double.NEGATIVE_INFINITY, 0.1f, 1e-10f, true),
                Arbitraries.of(new BigDecimal("1E+3"), BigDecimal.TEN, BigInteger.ONE.negate(), new UUID(1, 2)),
                Arbitraries.of("2020-01-02T03:04Z", "2020-01-02T03:04:05.000000006-07:00")
                        .map(OffsetDateTime::parse));
        return Arbitraries.oneOf(
                scalars,
                scalars.list().ofMaxSize(3),
                scalars.map(Set::of),
                Combinators.combine(Arbitraries.of("k", 1), scalars).as(Map::of));
    }

    /** The grammar lets constant() take only a literal, so the binding is written out and read back. */
    @Property(tries = 500, seed = "7")
    void aBindingWrittenAsALiteralKeepsItsValueAndType(@ForAll("values") Object value) {
        assertThat(run("g.inject(0).constant(value)", Map.of("value", value))).containsExactly(value);
    }

    @Test
    void aRememberedScriptTakesEachRequestsOwnValues() {
        for (String script :
                List.of("g.inject(1, 2, 3).is(gt(n))", "g.inject(1, 2, 3).filter(is(within([n, 3]))).is(neq(n))")) {
            assertThat(run(script, Map.of("n", 2))).containsExactly(3);
            assertThat(run(script, Map.of("n", 3))).isEmpty();
        }
    }

    private List<Object> run(String script, Map<String, Object> bindings) {
        return Lists.newArrayList(
                compiler.compile(script, bindings).start(EmptyGraph.instance().traversal()));
    }
}
