package io.pentacosm.gremlin.run;

import com.google.common.collect.Iterators;
import io.pentacosm.core.Container;
import io.pentacosm.core.query.ItemReader;
import io.pentacosm.core.throughput.Meter;
import io.pentacosm.gremlin.error.Status;
import io.pentacosm.gremlin.graph.ContainerGraph;
import io.pentacosm.gremlin.graph.MemoryBudget;
import io.pentacosm.gremlin.mapping.GraphLayout;
import io.pentacosm.gremlin.strategy.Strategies;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Answers short reads on the event loop, since handing one to a worker and back costs more than running it. Only a
 * simple script that was short the last time is tried, and core ends the attempt as soon as it reads much or would
 * wait. Whatever goes wrong, a worker then runs the request from its start, and reports any failure.
 */
final class ShortReads {
    private static final int MAX_SCRIPTS = 1000;
    private static final int MAX_SCRIPT_LENGTH = 500;
    private static final int MAX_BINDING_BYTES = 8 * 1024;
    private static final int MAX_RESULT_BYTES = 128 * 1024;
    private static final double MAX_CHARGE = 50;

    private final Engine engine;
    private final Set<String> shortScripts = Engine.boundedSet(MAX_SCRIPTS);

    ShortReads(Engine engine) {
        this.engine = engine;
    }

    /** A worker has answered a simple program in one batch. */
    void note(Request request, double charge) {
        if (charge <= MAX_CHARGE
                && request.source() instanceof Request.ScriptSource script
                && script.text().length() <= MAX_SCRIPT_LENGTH) {
            shortScripts.add(script.text());
        }
    }

    /** The whole answer, or null if the request needs a worker. */
    @Nullable
    Reply answer(Identity identity, Request request) {
        if (!(request.source() instanceof Request.ScriptSource script)
                || !shortScripts.contains(script.text())
                || MemoryBudget.sizeOf(script.bindings()) > MAX_BINDING_BYTES) {
            return null;
        }
        Costs costs = new Costs();
        Meter meter = engine.account().meter();
        List<@Nullable Object> results;
        try {
            Container container = engine.account().container(identity.database(), identity.graph());
            results = container.tryRead(meter, reader -> run(script, request.batchSize(), container, reader));
        } catch (RuntimeException forTheWorkerToReport) {
            results = null;
        }
        if (results == null) {
            shortScripts.remove(script.text());
            return null;
        }
        return new Reply(results.isEmpty() ? Status.NO_CONTENT : Status.SUCCESS, "", costs.next(meter), results);
    }

    private @Nullable List<@Nullable Object> run(
            Request.ScriptSource script, int batchSize, Container container, ItemReader reader) {
        try (MemoryBudget memory = engine.newMemoryBudget()) {
            ContainerGraph graph =
                    new ContainerGraph(GraphLayout.of(container), reader, null, Strategies.STANDARD, memory);
            Iterator<?> all =
                    engine.scripts().compile(script.text(), script.bindings()).start(graph.traversal());
            List<@Nullable Object> results = new ArrayList<>();
            Iterators.limit(all, batchSize).forEachRemaining(results::add);
            return all.hasNext() || MemoryBudget.sizeOf(results) > MAX_RESULT_BYTES ? null : results;
        }
    }
}
