package io.pentacosm.gremlin.strategy;

import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import java.util.Iterator;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.FlatMapStep;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.TraverserRequirement;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Vertex;

/** {@code otherV()}, for a graph where two vertices may share an id and an edge may have lost its vertex. */
final class OtherVertexStep extends FlatMapStep<Edge, Vertex> {
    private static final long serialVersionUID = 1;

    OtherVertexStep(Traversal.Admin<?, ?> traversal) {
        super(traversal);
    }

    @Override
    protected Iterator<Vertex> flatMap(Traverser.Admin<Edge> traverser) {
        Edge edge = traverser.get();
        for (Object visited : Lists.reverse(traverser.path().objects())) {
            if (visited instanceof Vertex vertex) {
                boolean fromSource = vertex.id().equals(edge.outVertex().id())
                        && (!vertex.id().equals(edge.inVertex().id())
                                || Iterators.contains(edge.vertices(Direction.OUT), vertex));
                return edge.vertices(fromSource ? Direction.IN : Direction.OUT);
            }
        }
        throw new IllegalStateException("otherV() needs a vertex earlier in the path " + traverser.path());
    }

    @Override
    public Set<TraverserRequirement> getRequirements() {
        return Set.of(TraverserRequirement.PATH);
    }
}
