package io.pentacosm.gremlin.strategy;

import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy.OptimizationStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.LoopTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.RepeatStep;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.AbstractTraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.RepeatUnrollStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;

/**
 * Keeps TinkerPop from unrolling {@code times(1000000000)} into as many steps, which no timeout could stop. It leaves
 * alone a loop that holds a step it does not know, so giving a long loop its queue early is enough.
 */
final class LongLoopStrategy extends AbstractTraversalStrategy<OptimizationStrategy> implements OptimizationStrategy {
    private static final long serialVersionUID = 1;
    private static final int MAX_UNROLLED_STEPS = 256;

    @Override
    public Set<Class<? extends OptimizationStrategy>> applyPost() {
        return Set.of(RepeatUnrollStrategy.class);
    }

    @Override
    public void apply(Traversal.Admin<?, ?> traversal) {
        for (Step<?, ?> step : traversal.getSteps()) {
            if (step instanceof RepeatStep<?> repeat && isLong(repeat)) {
                LoopQueueStep.addTo(repeat);
            }
        }
    }

    private static boolean isLong(RepeatStep<?> repeat) {
        Traversal.Admin<?, ?> body = repeat.getRepeatTraversal();
        return body != null
                && repeat.getUntilTraversal() instanceof LoopTraversal<?> times
                && (times.getMaxLoops() * body.getSteps().size() > MAX_UNROLLED_STEPS
                        || TraversalHelper.hasStepOfAssignableClass(RepeatStep.class, body));
    }
}
