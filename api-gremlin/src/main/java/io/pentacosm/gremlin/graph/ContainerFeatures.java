package io.pentacosm.gremlin.graph;

import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;

/** Where a container differs from TinkerPop's default features, as far as any step asks. */
final class ContainerFeatures implements Graph.Features {
    static final ContainerFeatures INSTANCE = new ContainerFeatures();

    private static final GraphFeatures GRAPH = new GraphFeatures() {
        @Override
        public boolean supportsComputer() {
            return false;
        }

        /** A graph lives inside one transaction, and so cannot open or close any. */
        @Override
        public boolean supportsTransactions() {
            return false;
        }

        @Override
        public boolean supportsThreadedTransactions() {
            return false;
        }
    };

    private static final VertexFeatures VERTEX = new VertexFeatures() {
        @Override
        public VertexProperty.Cardinality getCardinality(String key) {
            return VertexProperty.Cardinality.single;
        }

        @Override
        public boolean supportsNullPropertyValues() {
            return false;
        }
    };

    private static final EdgeFeatures EDGE = new EdgeFeatures() {
        @Override
        public boolean supportsNullPropertyValues() {
            return false;
        }
    };

    private ContainerFeatures() {}

    @Override
    public GraphFeatures graph() {
        return GRAPH;
    }

    @Override
    public VertexFeatures vertex() {
        return VERTEX;
    }

    @Override
    public EdgeFeatures edge() {
        return EDGE;
    }
}
