source: docs/mapping.md, for items that another API wrote
items:
  plain: '{"pk": "x", "tags": ["a", "b"], "address": {"city": "Oslo"}, "nothing": null, "id": 7, "label": 5}'
  typed: >
    {"label": "t", "pk": "x", "ref": {"$oid": "507f1f77bcf86cd799439011"}, "when": {"$date": "2020-01-02T03:04:05Z"},
     "price": {"$numberDecimal": "0.10"}, "nested": {"ref": {"$oid": "507f1f77bcf86cd799439011"}, "n": 1}}
  cosmos: '{"label": "t", "pk": "y", "name": [{"id": "g1", "_value": "Ada", "_meta": {"since": 1}}]}'
  e1: >
    {"label": "to", "pk": "x", "_isEdge": true, "_vertexId": "typed", "_vertexLabel": "t", "_sink": "cosmos",
     "_sinkLabel": "t", "_sinkPartition": "y"}
  e2: '{"pk": "y", "_isEdge": true, "_vertexId": "cosmos", "_sink": "plain"}'
  half: '{"label": "h", "pk": "x", "_isEdge": true}'
cases:
  - name: an item without a label has the container's name
    script: g.V().hasLabel('GRAPH').id()
    expect: [plain]
  - name: reserved names gain a tilde, and null is no property
    script: g.V('plain').valueMap()
    expect: [{pk: [x], tags: [[a, b]], address: [{city: Oslo}], ~id: [7], ~label: [5]}]
  - name: an array is one value
    script: g.V().has('tags', 'a')
    expect: []
  - name: Cosmos DB's form is read
    script: g.V().has('name', 'Ada').properties('name')
    expect: [{id: g1, label: name, value: Ada, properties: {since: 1}}]
  - name: filters see an ObjectId as text
    script: g.V().has('ref', '507f1f77bcf86cd799439011').has('ref', startingWith('507')).has('ref', gt('5')).id()
    expect: [typed]
  - name: filters see dates and decimals
    script: g.V().has('when', gt(datetime('2020-01-01'))).has('price', 0.1).id()
    expect: [typed]
  - name: a change keeps the other fields, and nulls
    script: g.V('plain').property('address', [city:'Lima'])
    stored:
      plain: {pk: x, tags: [a, b], address: {city: Lima}, nothing: null, id: 7, label: 5}
  - name: edges written as items are followed, with or without their optional fields
    script: g.V('typed').out().out().union(id(), in().in().id())
    expect: [plain, typed]
  - name: an edge without a label has the container's name
    script: g.V('cosmos').out('GRAPH').id()
    expect: [plain]
  - name: an edge that names no ends is a vertex
    script: g.V('half').valueMap()
    expect: [{pk: [x], ~_isEdge: [true]}]
  - name: vertices and edges are counted apart
    script: g.inject([g.V().count().next(), g.E().count().next()])
    expect: [[4, 2]]
  - name: an edge whose vertex was deleted leads nowhere
    deleted: [cosmos]
    script: >
      g.V('typed').project('out', 'inV', 'otherV', 'edges', 'in')
       .by(out().count()).by(outE().inV().count()).by(bothE().otherV().path().count()).by(outE().count())
       .by(V('plain').in().count())
    expect: [{out: 0, inV: 0, otherV: 0, edges: 1, in: 0}]
  - name: an edge whose vertex was deleted can be shown and dropped
    deleted: [cosmos]
    script: g.E().sideEffect(subgraph('s')).elementMap().iterate(); g.E().not(inV()).drop()
    then: g.E().id()
    expect: [e2]
