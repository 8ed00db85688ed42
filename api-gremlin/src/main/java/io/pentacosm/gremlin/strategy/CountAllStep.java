package io.pentacosm.gremlin.strategy;

import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.AbstractStep;
import org.apache.tinkerpop.gremlin.process.traversal.util.FastNoSuchElementException;
import org.apache.tinkerpop.gremlin.structure.Element;

/** {@code g.V().count()} or {@code g.E().count()}, from the container's own counts. */
final class CountAllStep extends AbstractStep<Long, Long> {
    private static final long serialVersionUID = 1;

    private final Class<? extends Element> kind;
    private boolean done;

    CountAllStep(Traversal.Admin<?, ?> traversal, Class<? extends Element> kind) {
        super(traversal);
        this.kind = kind;
    }

    @Override
    protected Traverser.Admin<Long> processNextStart() {
        if (done) {
            throw FastNoSuchElementException.instance();
        }
        done = true;
        long count = Strategies.graphOf(this).finder().count(kind);
        return getTraversal().getTraverserGenerator().generate(count, this, 1);
    }

    @Override
    public void reset() {
        super.reset();
        done = false;
    }
}
