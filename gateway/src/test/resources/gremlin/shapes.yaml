source: Cosmos DB's documentation of results and of the execution profile; the mapping's stored forms
given:
  - g.addV("person").property("id", "ada").property("pk", "uk").property("name", "Ada").property("age", 36)
  - g.addV("person").property("id", "bo").property("pk", "uk").property("name", "Bo").property("age", 44)
  - g.addV("person").property("id", "cai").property("pk", "cn").property("name", "Cai").property("age", 29)
  - g.V("ada").addE("knows").to(g.V("bo")).property("id", "ab").property("since", 2012)
  - g.V("bo").addE("knows").to(g.V("cai")).property("id", "bc")
cases:
  - name: a vertex
    script: g.V('ada')
    expect:
      - id: ada
        label: person
        type: vertex
        properties: {pk: [{id: ada|pk, value: uk}], name: [{id: "*", value: Ada}], age: [{id: "*", value: 36}]}
    stored:
      ada: {label: person, pk: uk, name: Ada, age: 36}
  - name: an edge, which lies in its source's partition
    script: g.E('ab')
    expect:
      - {id: ab, label: knows, type: edge, inV: bo, outV: ada, inVLabel: person, outVLabel: person,
         properties: {since: 2012}}
    stored:
      bc: {label: knows, pk: uk, _isEdge: true, _vertexId: bo, _vertexLabel: person, _sink: cai, _sinkLabel: person,
           _sinkPartition: cn}
  - name: several values and meta-properties
    script: g.V('cai').property(list, 'name', 'Tsai', 'script', 'Wade-Giles').properties('name')
    expect:
      - {id: "*", label: name, value: Cai}
      - {id: "*", label: name, value: Tsai, properties: {script: Wade-Giles}}
    stored:
      cai:
        label: person
        pk: cn
        name: [{id: "*", _value: Cai}, {id: "*", _value: Tsai, _meta: {script: Wade-Giles}}]
        age: 29
  - name: a filter finds any of several values
    script: g.V('cai').property(list, 'age', 99).iterate(); g.V().has('age', gt(40)).id()
    expectAnyOrder: [bo, cai]
  - name: two filters may hold through different values
    script: g.V('cai').property(list, 'age', 99).iterate(); g.V().has('age', gt(90)).has('age', lt(30)).id()
    expect: [cai]
  - name: an edge's property
    script: g.E('ab').properties()
    expect: [{key: since, value: 2012}]
  - name: valueMap with tokens
    script: g.V('ada').valueMap(true, 'name')
    expect: [{id: ada, label: person, name: [Ada]}]
  - name: a tree
    script: g.V('ada').out().tree().by('name')
    expect: [{Ada: {key: Ada, value: {Bo: {key: Bo, value: {}}}}}]
  - name: a map's entries
    script: g.V().groupCount().by('pk').unfold()
    expectAnyOrder: [{uk: 2}, {cn: 1}]
  - name: an execution profile
    script: g.V(['uk', 'ada']).out().executionProfile()
    expect:
      - gremlin: g.V(['uk', 'ada']).out().executionProfile()
        totalTime: "*"
        metrics:
          - name: GetVertices
            time: "*"
            annotations: {percentTime: "*"}
            counts: {resultCount: 1}
            storeOps: [{fanoutFactor: 1, count: 1, size: "*", time: "*"}]
          - name: GetNeighborVertices
            time: "*"
            annotations: {percentTime: "*"}
            counts: {resultCount: 1}
            storeOps: [{fanoutFactor: 1, count: 2, size: "*", time: "*"}]
          - {name: ProjectOperator, time: "*", annotations: {percentTime: "*"}, counts: {resultCount: 1}}
  - name: an aggregate is stored with its repeats
    script: g.V().aggregate('all').by('pk').hasId('ada').property('keys', select('all')).values('keys').order(local)
    expect: [[cn, uk, uk]]
  - name: a time always has its seconds
    script: g.inject(datetime('2030-01-01T00:00:00Z'))
    expect: ['2030-01-01T00:00:00Z']
