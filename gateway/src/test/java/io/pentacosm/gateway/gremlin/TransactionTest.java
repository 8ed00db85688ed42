package io.pentacosm.gateway.gremlin;

import static org.apache.tinkerpop.gremlin.process.traversal.AnonymousTraversalSource.traversal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.driver.Client;
import org.apache.tinkerpop.gremlin.driver.Result;
import org.apache.tinkerpop.gremlin.driver.ResultSet;
import org.apache.tinkerpop.gremlin.driver.remote.DriverRemoteConnection;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Transaction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A request is one transaction, and a session can hold one open. */
class TransactionTest {
    private static final int WRITERS = 24;

    private final TestGraph graph = TestGraph.create();
    private final GraphTraversalSource g =
            traversal().with(DriverRemoteConnection.using(graph.cluster(options -> options)));

    @AfterEach
    void close() {
        graph.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "g.mergeV([name:'only'])",
                "g.mergeV([(T.id):'only', pk:'x'])",
                "g.V().has('name', 'only').fold().coalesce(unfold(), addV().property('name', 'only'))"
            })
    void concurrentUpsertsMakeNoTwins(String upsert) {
        runTogether(writer -> upsert);

        assertThat(g.V().count().next()).isEqualTo(1);
    }

    @Test
    void concurrentMergesOfAnEdgeMakeOneAndLoseNoCount() {
        g.addV().property(T.id, "a").property("n", 0).addV().property(T.id, "b").iterate();

        runTogether(writer -> "g.mergeE([(T.label):'to', (from):'a', (to):'b']).outV()"
                + ".property('n', union(values('n'), constant(1)).sum())");

        assertThat(g.V("b").in().values("n").toList()).containsExactly(WRITERS);
    }

    @Test
    void anEdgeAddedWhileItsVertexIsDroppedDoesNotOutliveIt() {
        g.addV().property(T.id, "a").addV().property(T.id, "b").iterate();

        runTogether(writer -> writer == WRITERS / 2 ? "g.V('b').drop()" : "g.V('b').addE('to').from(V('a'))");

        assertThat(g.E().count().next()).isZero();
    }

    @Test
    void aRemoteTransactionIsUnseenUntilItCommits() {
        Transaction tx = g.tx();
        GraphTraversalSource inside = tx.begin();
        inside.addV().property(T.id, "a").iterate();
        inside.V("a").addE("to").to(__.addV()).iterate();

        assertThat(inside.V("a").out().count().next()).isEqualTo(1);
        assertThat(g.V().count().next()).isZero();
        tx.commit();
        assertThat(g.V("a").out().count().next()).isEqualTo(1);
    }

    @Test
    void aRollbackLeavesNothing() {
        Transaction tx = g.tx();
        tx.<GraphTraversalSource>begin().addV().iterate();
        tx.rollback();

        assertThat(g.V().count().next()).isZero();
    }

    @Test
    void aTransactionLosesToAWriteOfWhatItRead() {
        g.addV().property(T.id, "a").property("n", 0).iterate();
        Transaction tx = g.tx();
        tx.<GraphTraversalSource>begin().V("a").property("n", 1).iterate();
        g.V("a").property("n", 2).iterate();

        assertThatThrownBy(tx::commit).hasStackTraceContaining("Another write");
        assertThat(g.V("a").values("n").next()).isEqualTo(2);
    }

    @Test
    void aTransactionCannotCommitInPartAfterAFailure() {
        Transaction tx = g.tx();
        GraphTraversalSource inside = tx.begin();
        inside.addV("before").iterate();
        assertThatThrownBy(() -> inside.inject(1).fail("stop").iterate()).hasMessageContaining("stop");
        inside.addV("after").iterate();

        assertThatThrownBy(tx::commit).hasStackTraceContaining("rolled back earlier");
        assertThat(g.V().count().next()).isZero();
    }

    @Test
    void aSessionKeepsItsBindingsAndCommitsEachScriptUnlessItBegins() {
        Client session =
                graph.cluster(options -> options).connect(UUID.randomUUID().toString());
        session.submit("g.addV(kind)", Map.of("kind", "kept")).all().join();
        assertThatThrownBy(() -> run(session, "g.tx().rollback()")).hasMessageContaining("Nothing was rolled back");

        run(session, "g.tx().begin()");
        run(session, "g.addV(kind)");
        assertThat(run(session, "g.V().hasLabel(kind).count()")).containsExactly(2L);
        run(session, "g.tx().rollback()");

        assertThat(g.V().label().toList()).containsExactly("kept");
    }

    @Test
    void scriptsAfterAFailureStayInTheirTransaction() {
        Client session =
                graph.cluster(options -> options).connect(UUID.randomUUID().toString());
        run(session, "g.tx().begin()");
        assertThatThrownBy(() -> run(session, "g.addV('lost').fail()")).hasMessageContaining("fail");
        run(session, "g.addV('kept')");
        assertThat(g.V().count().next()).isZero();

        run(session, "g.tx().commit()");
        assertThat(g.V().label().toList()).containsExactly("kept");
    }

    @Test
    void closingASessionRollsItBack() {
        Client session =
                graph.cluster(options -> options).connect(UUID.randomUUID().toString());
        run(session, "g.tx().begin(); g.addV()");
        session.close();

        assertThat(g.V().count().next()).isZero();
    }

    private static List<Object> run(Client client, String script) {
        return client.submit(script).all().join().stream()
                .map(Result::getObject)
                .toList();
    }

    private void runTogether(IntFunction<String> script) {
        CompletableFuture.allOf(IntStream.range(0, WRITERS)
                        .mapToObj(writer ->
                                graph.client().submitAsync(script.apply(writer)).thenCompose(ResultSet::all))
                        .toArray(CompletableFuture<?>[]::new))
                .join();
    }
}
