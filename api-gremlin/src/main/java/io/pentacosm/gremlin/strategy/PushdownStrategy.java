package io.pentacosm.gremlin.strategy;

import io.pentacosm.gremlin.error.GremlinException;
import io.pentacosm.gremlin.graph.Ids;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy.ProviderOptimizationStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.HasStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.RangeGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.CountGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.EdgeOtherVertexStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GraphStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.NoOpBarrierStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.HasContainer;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.AbstractTraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.util.ConnectiveP;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.T;
import org.jspecify.annotations.Nullable;

/** Hands each {@code V()} and {@code E()} the filters, limit or count that follow it, for core's planner to use. */
final class PushdownStrategy extends AbstractTraversalStrategy<ProviderOptimizationStrategy>
        implements ProviderOptimizationStrategy {
    private static final long serialVersionUID = 1;

    @Override
    public void apply(Traversal.Admin<?, ?> traversal) {
        List<Step<?, ?>> steps = Steps.of(traversal);
        for (Step<?, ?> step : steps) {
            if (step instanceof HasStep<?> has) {
                prepareFilters(has);
            }
        }
        for (Step<?, ?> step : steps) {
            if (step instanceof GraphStep<?, ?> start && isCountOfAll(start)) {
                Step<?, ?> count = start.getNextStep();
                traversal.removeStep(start);
                Steps.replace(count, new CountAllStep(traversal, start.getReturnClass()));
            } else if (step instanceof GraphStep<?, ?> start) {
                absorbFilters(start);
            } else if (step instanceof EdgeOtherVertexStep) {
                Steps.replace(step, new OtherVertexStep(traversal));
            }
        }
    }

    private static boolean isCountOfAll(GraphStep<?, ?> start) {
        return start.isStartStep()
                && start.getIds() != null
                && start.getIds().length == 0
                && (Object) start.getNextStep() instanceof CountGlobalStep;
    }

    private static <S, E extends Element> void absorbFilters(GraphStep<S, E> start) {
        Traversal.Admin<?, ?> traversal = start.getTraversal();
        List<HasContainer> filters = new ArrayList<>();
        Step<?, ?> next = start.getNextStep();
        for (; next instanceof HasStep || next instanceof NoOpBarrierStep; next = next.getNextStep()) {
            if (next instanceof HasStep<?> has) {
                filters.addAll(has.getHasContainers());
                TraversalHelper.copyLabels(has, has.getPreviousStep(), false);
                traversal.removeStep(has);
            }
        }
        // The range step stays, but would on its own search for one match more than it needs.
        long limit = next instanceof RangeGlobalStep<?> range ? range.getHighRange() : FindStep.NO_LIMIT;
        boolean limited = limit >= 0 && limit < Integer.MAX_VALUE;
        Steps.replace(start, new FindStep<>(start, filters, limited ? (int) limit : FindStep.NO_LIMIT));
    }

    private static void prepareFilters(HasStep<?> has) {
        for (HasContainer filter : has.getHasContainers()) {
            if (filter.getValue() instanceof Traversal) {
                throw GremlinException.cannotRun("has() with a traversal is not supported: use where(values(key)...).");
            }
            if (T.id.getAccessor().equals(filter.getKey())) {
                spellIdsAsText(filter.getPredicate());
            }
        }
    }

    @SuppressWarnings("unchecked") // A predicate tests whatever it is given.
    private static void spellIdsAsText(P<?> predicate) {
        if (predicate instanceof ConnectiveP<?> connective) {
            connective.getPredicates().forEach(PushdownStrategy::spellIdsAsText);
        } else if (predicate.getValue() instanceof Collection<?> ids) {
            ((P<Object>) predicate)
                    .setValue(ids.stream().map(PushdownStrategy::asText).toList());
        } else {
            ((P<Object>) predicate).setValue(asText(predicate.getValue()));
        }
    }

    private static @Nullable Object asText(@Nullable Object id) {
        String text = Ids.text(id);
        return text == null ? id : text;
    }
}
