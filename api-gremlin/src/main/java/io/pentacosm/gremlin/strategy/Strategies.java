package io.pentacosm.gremlin.strategy;

import io.pentacosm.gremlin.graph.ContainerGraph;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategies;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.AdjacentToIncidentStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.util.DefaultTraversalStrategies;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;
import org.apache.tinkerpop.gremlin.structure.Graph;

/** The strategies that every traversal starts with. */
public final class Strategies {
    public static final TraversalStrategies STANDARD = standard();

    private Strategies() {}

    private static TraversalStrategies standard() {
        TraversalStrategies strategies = new DefaultTraversalStrategies();
        // That one counts edges in place of neighbours, and an edge may have lost its vertex.
        TraversalStrategies.GlobalCache.getStrategies(Graph.class).toList().stream()
                .filter(strategy -> !(strategy instanceof AdjacentToIncidentStrategy))
                .forEach(strategies::addStrategies);
        return strategies.addStrategies(new LongLoopStrategy(), new PushdownStrategy(), new SafetyStrategy());
    }

    /** The graph that a step runs on. A nested traversal learns of it only when it is locked. */
    static ContainerGraph graphOf(Step<?, ?> step) {
        return (ContainerGraph)
                TraversalHelper.getRootTraversal(step.getTraversal()).getGraph().orElseThrow();
    }
}
