host: 127.0.0.1
port: @PORT@
graphs: {graph: tinkergraph.properties}
scriptEngines:
  gremlin-groovy:
    plugins:
      org.apache.tinkerpop.gremlin.jsr223.ScriptFileGremlinPlugin: {files: [gremlin-init.groovy]}
serializers:
  - className: org.apache.tinkerpop.gremlin.util.ser.GraphBinaryMessageSerializerV1
