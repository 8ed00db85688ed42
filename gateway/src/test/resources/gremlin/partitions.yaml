source: Cosmos DB's documentation of partitioned graphs
given:
  - g.addV('a').property('id', 'one').property('pk', 'x').property('at', [city:'Oslo']).property('n', 1)
  - g.addV('b').property('id', 'two').property('pk', 'y').property('at', [city:'Lima']).property('n', 2)
  - g.V('one').addE('to').to(g.V('two'))
cases:
  - name: a partition key and an id
    script: g.V(['y', 'two']).values('n')
    expect: [2]
  - name: the wrong partition key finds nothing
    script: g.V(['x', 'two'])
    expect: []
  - name: several pairs
    script: g.V(['y', 'two'], ['x', 'one']).id()
    expect: [two, one]
  - name: a list of two ids is still that
    script: g.V(['one', 'two']).id()
    expect: [one, two]
  - name: a pair in the middle of a traversal
    script: g.V(['y', 'two']).addE('back').to(g.V(['x', 'one'])).inV().id()
    expect: [one]
  - name: an id is unique only within its partition
    script: g.addV('c').property('id', 'two').property('pk', 'z').iterate(); g.V('two').dedup().values('pk')
    expectAnyOrder: [y, z]
  - name: an edge belongs to one of the vertices that share an id
    script: g.addV('c').property('id', 'two').property('pk', 'z').iterate(); g.V('two').where(both()).values('pk')
    expect: [y]
  - name: otherV tells apart two vertices that share an id
    script: g.addV('c').property('id', 'two').property('pk', 'z').addE('twin').to(g.V(['y', 'two']))
    then: g.V(['y', 'two']).bothE('twin').otherV().values('pk')
    expect: [z]
  - name: a filter on the partition key
    script: g.V().has('pk', within('y', 'q')).id()
    expect: [two]
  - name: an edge answers to its source's partition key
    script: g.E().has('pk', 'x').label()
    expect: [to]
  - name: PartitionStrategy reads some partitions
    script: g.withStrategies(PartitionStrategy.build().partitionKey('pk').readPartitions('x').create()).V().id()
    expect: [one]
  - name: PartitionStrategy crosses between the partitions that it reads
    script: >
      g.withStrategies(PartitionStrategy.build().partitionKey('pk').readPartitions('x', 'y').create())
       .V('one').outE().inV().id()
    expect: [two]
  - name: PartitionStrategy writes the partition key
    script: >
      g.withStrategies(PartitionStrategy.build().partitionKey('pk').writePartition('w').addReadPartition('w').create())
       .addV('c').property('id', 'new').as('v').addE('self').to('v')
    then: g.V(['w', 'new']).out().id()
    expect: [new]
  - name: a new vertex takes its key in any order and with any cardinality
    script: g.addV('c').property(list, 'n', V('one').values('n')).property(single, 'pk', 'z').property(single, 'id', 'c')
    then: g.V().hasLabel('c').project('id', 'pk').by(id).by('pk')
    expect: [{id: c, pk: z}]
  - name: the partition key cannot change
    script: g.V('one').property('pk', 'y')
    error: {code: 597, cosmosCode: 1000, message: cannot change}
    then: g.V('one').values('pk')
    expect: [x]
  - name: the partition key has one value
    script: g.addV('c').property('pk', 'p').property('pk', 'q')
    error: {code: 597, cosmosCode: 1000, message: /pk}
  - name: an edge cannot leave its source's partition
    script: g.V('one').addE('to').to(g.V('two')).property('pk', 'y')
    error: {code: 597, cosmosCode: 1000, message: source's partition}
  - name: a vertex may lack the partition key
    script: g.addV('c').property('id', 'free').as('v').V('one').addE('to').to('v')
    then: g.V('free').in().out().id()
    expectAnyOrder: [two, free]
  - &hops
    name: a graph partitioned by id
    partitionKey: [id]
    script: g.V('one').out('to').in('to').outE().inV().id()
    expect: [two]
  - {<<: *hops, name: a graph partitioned by label, partitionKey: [label]}
  - {<<: *hops, name: a graph partitioned by a nested path, partitionKey: [at/city]}
  - {<<: *hops, name: a graph with a hierarchical key, partitionKey: [pk, n, absent]}
  - {<<: *hops, name: a graph with a hierarchical key that ends in the id, partitionKey: [pk, id]}
  - name: a hierarchical key and an id
    partitionKey: [pk, n]
    script: g.V([[['y', 2], 'two']]).union(id(), V().has('pk', 'x').id())
    expect: [two, one]
