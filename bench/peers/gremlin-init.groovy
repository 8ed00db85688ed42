graph.createIndex('f0', Vertex.class)
[g: traversal().with(graph)]
