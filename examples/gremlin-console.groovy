// gremlin.sh -e examples/gremlin-console.groovy, with the key in PENTACOSM_KEY

cluster = Cluster.build('localhost').
    port((System.getenv('PENTACOSM_GREMLIN_PORT') ?: '8901') as int).
    credentials('/dbs/demo/colls/people', System.getenv('PENTACOSM_KEY')).
    create()
g = traversal().withRemote(DriverRemoteConnection.using(cluster))

g.E().drop().iterate()
g.V('mary').addE('tutored').to(__.V('ada')).iterate()
g.V('ada').addE('worked with').to(__.V('charles')).iterate()
g.V('ada').addE('wrote to').to(__.V('michael')).iterate()

g.V('mary').outE().inV().outE().inV().path().by('name').by(label).each { println it.objects().join(' > ') }

cluster.close()
