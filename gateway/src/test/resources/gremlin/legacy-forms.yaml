source: TinkerPop's upgrade notes, for what 3.4 took and later releases removed or renamed
given:
  - g.addV("person").property("id", "ada").property("pk", "uk").property("name", "Ada").property("age", 36)
  - g.addV("person").property("id", "bo").property("pk", "uk").property("name", "Bo").property("age", 44)
  - g.addV("person").property("id", "cai").property("pk", "cn").property("name", "Cai").property("age", 29)
  - g.V("ada").addE("knows").to(g.V("bo")).property("id", "ab").property("since", 2012)
  - g.V("bo").addE("knows").to(g.V("cai")).property("id", "bc")
cases:
  - name: Order.incr
    script: g.V().order().by('age', Order.incr).id()
    expect: [cai, ada, bo]
  - name: store, with a modulator
    script: g.V('ada').store('x').by('name').out().store('x').by('age').cap('x').unfold()
    expectAnyOrder: [Ada, 44]
  - name: aggregate with a local scope is lazy
    script: g.V('ada', 'bo').aggregate(local, 'x').where(select('x').count(local).is(2)).id()
    expect: [bo]
  - name: aggregate with a global scope is eager
    script: g.V('ada', 'bo').aggregate(Scope.global, 'x').where(select('x').count(local).is(2)).id()
    expect: [ada, bo]
  - name: none without arguments discards
    script: g.V().none()
    expect: []
  - name: a nested traversal may end in next
    script: g.V('cai').addE('likes').to(g.V('ada').next()).inV().id()
    expect: [ada]
  - name: a nested traversal with a terminal method gives its value
    script: g.V().has('age', gt(g.V('ada').values('age').next())).id()
    expect: [bo]
  - name: a cardinality by its full name
    script: g.V('ada').property(VertexProperty.Cardinality.list, 'name', 'Augusta').values('name')
    expect: [Ada, Augusta]
  - name: a strategy's builder
    script: g.withStrategies(SubgraphStrategy.build().vertices(has('age', lt(40))).create()).V().id()
    expectAnyOrder: [ada, cai]
  - name: a strategy's instance
    script: g.withStrategies(ReadOnlyStrategy.instance()).addV()
    error: {code: 597, cosmosCode: 1000, message: not read only}
  - name: terminal methods
    script: g.V('nobody').tryNext(); g.V().id().order().next(2)
    expect: [ada, bo]
  - name: a commit at the end of a script
    script: g.V('ada').property('age', 1).iterate(); g.tx().commit()
    then: g.V('ada').values('age')
    expect: [1]
  - name: a rollback at the end of a script
    script: g.V('ada').property('age', 1).iterate(); g.tx().rollback()
    then: g.V('ada').values('age')
    expect: [36]
  - name: what TinkerPop's translator to Groovy writes
    script: g.V().has("age",P.gt((int) 40)).constant(["\$5", "\\$5", "\\\$5"])
    expect: [['$5', '\$5', '\$5']]
  - name: addV with keys and values
    script: g.addV(T.label, 'person', 'id', 'di', 'pk', 'uk', 'name', 'Di').property('age', 5)
    then: g.V(['uk', 'di']).hasLabel('person').values('name', 'age')
    expect: [Di, 5]
