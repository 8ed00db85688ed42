package io.pentacosm.gremlin.strategy;

import com.google.common.collect.Iterators;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GraphStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.HasContainer;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.util.StringFactory;
import org.jspecify.annotations.Nullable;

/** {@code V()} or {@code E()} together with the filters and the limit that follow it. */
final class FindStep<S, E extends Element> extends GraphStep<S, E> {
    static final int NO_LIMIT = -1;

    private static final long serialVersionUID = 1;

    private final transient List<HasContainer> filters;
    private final int limit;

    FindStep(GraphStep<S, E> original, List<HasContainer> filters, int limit) {
        super(original.getTraversal(), original.getReturnClass(), original.isStartStep());
        this.ids = original.getIds();
        this.filters = filters;
        this.limit = limit;
        setIteratorSupplier(this::find);
    }

    private Iterator<E> find() {
        // TinkerPop's spelling of an empty list of ids.
        if (ids == null) {
            return Collections.emptyIterator();
        }
        Iterator<E> found = Strategies.graphOf(this).finder().find(returnClass, ids, filters);
        return limit == NO_LIMIT ? found : Iterators.limit(found, limit);
    }

    @Override
    public FindStep<S, E> clone() {
        FindStep<S, E> clone = (FindStep<S, E>) super.clone();
        clone.setIteratorSupplier(clone::find);
        return clone;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return super.equals(other);
    }

    @Override
    public int hashCode() {
        return Objects.hash(super.hashCode(), filters, limit);
    }

    @Override
    public String toString() {
        return StringFactory.stepString(
                this,
                returnsVertex() ? "vertex" : "edge",
                Arrays.toString(ids),
                filters,
                limit == NO_LIMIT ? "" : "limit " + limit);
    }
}
