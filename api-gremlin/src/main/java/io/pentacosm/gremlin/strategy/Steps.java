package io.pentacosm.gremlin.strategy;

import java.util.ArrayList;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;

/** Edits of a traversal's steps, without the raw types of TinkerPop's own helpers. */
final class Steps {
    private Steps() {}

    /** A copy, which stays as it is while the traversal is edited. */
    static List<Step<?, ?>> of(Traversal.Admin<?, ?> traversal) {
        List<Step<?, ?>> steps = new ArrayList<>();
        traversal.getSteps().forEach(steps::add);
        return steps;
    }

    /** The replacement takes over the labels. */
    static void replace(Step<?, ?> old, Step<?, ?> replacement) {
        TraversalHelper.copyLabels(old, replacement, false);
        int index = indexOf(old);
        old.getTraversal().removeStep(index).addStep(index, replacement);
    }

    static void insertBefore(Step<?, ?> place, Step<?, ?> step) {
        place.getTraversal().addStep(indexOf(place), step);
    }

    static void insertAfter(Step<?, ?> place, Step<?, ?> step) {
        place.getTraversal().addStep(indexOf(place) + 1, step);
    }

    private static int indexOf(Step<?, ?> step) {
        return TraversalHelper.stepIndex(step, step.getTraversal());
    }
}
