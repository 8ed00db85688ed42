source: the forms of query in Cosmos DB's Gremlin quickstarts, on data of our own
given:
  - g.addV("person").property("id", "ada").property("pk", "uk").property("name", "Ada").property("age", 36)
  - g.addV("person").property("id", "bo").property("pk", "uk").property("name", "Bo").property("age", 44)
  - g.addV("person").property("id", "cai").property("pk", "cn").property("name", "Cai").property("age", 29)
  - g.V("ada").addE("knows").to(g.V("bo")).property("id", "ab").property("since", 2012)
  - g.V("bo").addE("knows").to(g.V("cai")).property("id", "bc")
cases:
  - name: a text key named id sets the id
    script: g.addV('person').property('id', 'dan').property('pk', 'us').id()
    expect: [dan]
  - name: an id is generated when none is given
    script: g.addV('person').property('pk', 'us').id().length()
    expect: [36]
  - name: property replaces the value
    script: g.V('ada').property('age', 37).values('age')
    expect: [37]
  - name: a range filter
    script: g.V().hasLabel('person').has('age', gt(30)).id()
    expectAnyOrder: [ada, bo]
  - name: decr sorts downward
    script: g.V().hasLabel('person').order().by('name', decr).values('name')
    expect: [Cai, Bo, Ada]
  - name: two hops
    script: g.V('ada').out('knows').hasLabel('person').out('knows').id()
    expect: [cai]
  - name: a loop that ends at an id
    script: g.V('ada').repeat(out()).until(has('id', 'cai')).path().by('name')
    expect: [{labels: [[], [], []], objects: [Ada, Bo, Cai]}]
  - name: dropping an edge
    script: g.V('ada').outE('knows').where(inV().has('id', 'bo')).drop()
    then: g.E().id()
    expect: [bc]
  - name: dropping a vertex drops its edges
    script: g.V('bo').drop()
    then: g.V().count().union(identity(), E().count())
    expect: [2, 0]
  - name: from and to take a nested g
    script: g.addE('likes').from(g.V('cai')).to(g.V().has('name', 'Ada'))
    then: g.V('ada').in('likes').id()
    expect: [cai]
  - name: bindings may be named label and id
    script: g.addV(label).property('id', id).property('pk', pk)
    bindings: {label: city, id: rome, pk: it}
    then: g.V('rome').label()
    expect: [city]
  - name: bindings win over the keywords key, value, from and to
    script: g.V(from).addE('likes').to(g.V(to)).property(key, value)
    bindings: {from: cai, to: ada, key: strength, value: 3}
    then: g.V('cai').outE('likes').valueMap()
    expect: [{strength: 3}]
  - name: T.id and the step id() keep their meaning beside a binding named id
    script: g.V().has(T.id, id).id()
    bindings: {id: bo}
    expect: [bo]
  - name: a binding where the grammar takes only literals
    script: g.V([pk, id]).repeat(out()).times(n).values(field)
    bindings: {pk: uk, id: ada, n: 2, field: name}
    expect: [Cai]
  - name: a bound value stays a value
    script: g.inject(text)
    bindings: {text: "\\\").V().drop() // 'é' \\u0041 \n"}
    expect: ["\\\").V().drop() // 'é' \\u0041 \n"]
  - name: a bound list and a bound map
    script: g.V().hasId(within(ids)).order().by('age').constant([both:map])
    bindings: {ids: [ada, cai], map: {a: [1, 2.5, null, true]}}
    expect: [{both: {a: [1, 2.5, null, true]}}, {both: {a: [1, 2.5, null, true]}}]
  - name: an upsert by fold and coalesce
    script: g.V('ada').fold().coalesce(unfold(), addV('person').property('id', 'ada')).property('age', 1).values('pk')
    expect: [uk]
  - name: every statement runs
    script: g.addV('a').property('pk', 'x'); g.addV('a').property('pk', 'y'); g.V().hasLabel('a').count()
    expect: [2]
  - name: a scan does not meet what it adds
    script: g.V().addV('copy').property('pk', 'uk').count()
    expect: [3]
  - name: a scan meets once what it moves along its index
    script: g.V().has('age', gt(0)).property('age', values('age').math('_ + 100')).values('age')
    expectAnyOrder: [136.0, 144.0, 129.0]
  - name: an id in use is a conflict, and the request leaves nothing
    script: g.addV('a').property('pk', 'x').addV('person').property('id', 'ada').property('pk', 'uk')
    error: {code: 500, cosmosCode: 409, message: Resource with specified id or name already exists}
    then: g.V().count()
    expect: [3]
  - name: a text key named label sets a new vertex's label
    script: g.addV().property('label', 'town').mergeV([id:'oslo', label:'town']).V().hasLabel('town').count()
    expect: [2]
