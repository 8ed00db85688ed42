# Expected values: "Payload format for Table service operations", checked against Azurite.
- name: every type comes back as it went, at each level of metadata
  steps:
    - send: PUT <entity>
      body: |
        {"s":"é😀\n","b":true,"i":-2147483648,"d":1.5,
         "l":"-9223372036854775808","l@odata.type":"Edm.Int64",
         "t@odata.type":"Edm.DateTime","t":"2024-02-29T23:59:59.1234567Z",
         "g@odata.type":"Edm.Guid","g":"c9da6455-213d-42c9-9a79-3e9149a57833",
         "x@odata.type":"Edm.Binary","x":"AP8Q"}
      status: 204
    - send: GET <entity>
      status: 200
      properties: |
        {"s":"é😀\n","b":true,"i":-2147483648,"d":1.5,
         "l@odata.type":"Edm.Int64","l":"-9223372036854775808",
         "t@odata.type":"Edm.DateTime","t":"2024-02-29T23:59:59.1234567Z",
         "g@odata.type":"Edm.Guid","g":"c9da6455-213d-42c9-9a79-3e9149a57833",
         "x@odata.type":"Edm.Binary","x":"AP8Q"}
    - send: GET <entity>
      metadata: "no"
      status: 200
      reply: |
        {"PartitionKey":"p","RowKey":"r","Timestamp":"<time>","s":"é😀\n","b":true,"i":-2147483648,"d":1.5,
         "l":"-9223372036854775808","t":"2024-02-29T23:59:59.1234567Z","g":"c9da6455-213d-42c9-9a79-3e9149a57833","x":"AP8Q"}
    - send: GET <entity>?$select=Timestamp,l,i
      metadata: full
      status: 200
      reply: |
        {"odata.metadata":"<endpoint>/$metadata#<table>/@Element","odata.type":"localhost.<table>",
         "odata.id":"<endpoint><entity>","odata.editLink":"<table>(PartitionKey='p',RowKey='r')","odata.etag":"<etag>",
         "Timestamp@odata.type":"Edm.DateTime","Timestamp":"<time>",
         "i":-2147483648,"l@odata.type":"Edm.Int64","l":"-9223372036854775808"}

- name: an annotated whole double stays a double
  steps:
    - {send: PUT <entity>, body: '{"a":3,"a@odata.type":"Edm.Double","b":"4","b@odata.type":"Edm.Double"}', status: 204}
    - {send: GET <entity>, status: 200, properties: '{"a":3.0,"b":4.0}'}

- name: a whole double stays a double by its spelling alone
  azurite: Numbers without an annotation
  steps:
    - {send: PUT <entity>, body: '{"a":3.0,"b":1e2,"c":-0.0}', status: 204}
    - {send: GET <entity>, status: 200, properties: '{"a":3.0,"b":100.0,"c":-0.0}'}

- name: a bare integer past 32 bits keeps every digit
  azurite: Numbers without an annotation
  steps:
    - {send: PUT <entity>, body: '{"a":1700000000000,"b":9007199254740993}', status: 204}
    - {send: GET <entity>, status: 200, properties: '{"a":1.7E12,"b@odata.type":"Edm.Int64","b":"9007199254740993"}'}

- name: NaN and the infinities are annotated strings
  steps:
    - send: PUT <entity>
      body: &special |
        {"a@odata.type":"Edm.Double","a":"NaN","b@odata.type":"Edm.Double","b":"Infinity",
         "c@odata.type":"Edm.Double","c":"-Infinity"}
      status: 204
    - {send: GET <entity>, status: 200, properties: *special}

- name: the plain types may be annotated too, keys included
  steps:
    - send: POST /<table>
      body: |
        {"PartitionKey":"p","PartitionKey@odata.type":"Edm.String","RowKey":"r","RowKey@odata.type":"Edm.String",
         "s":"x","s@odata.type":"Edm.String","i":"7","i@odata.type":"Edm.Int32","b":"true","b@odata.type":"Edm.Boolean"}
      status: 201
    - {send: GET <entity>, status: 200, properties: '{"s":"x","i":7,"b":true}'}

- name: the first and last instants, and empty values, are kept
  steps:
    - send: PUT <entity>
      body: &edges |
        {"a@odata.type":"Edm.DateTime","a":"0001-01-01T00:00:00.0000001Z",
         "z@odata.type":"Edm.DateTime","z":"9999-12-31T23:59:59.9999999Z","s":"","x@odata.type":"Edm.Binary","x":""}
      status: 204
    - {send: GET <entity>, status: 200, properties: *edges}

- name: a time comes back in UTC with seven digits, and a GUID in lower case
  azurite: Spelling of values
  steps:
    - send: PUT <entity>
      body: |
        {"a@odata.type":"Edm.DateTime","a":"2020-01-02T03:04:05Z","b@odata.type":"Edm.DateTime","b":"2020-01-02T03:04:05.5+02:00",
         "c@odata.type":"Edm.DateTime","c":"2020-01-02T03:04","g@odata.type":"Edm.Guid","g":"C9DA6455-213D-42C9-9A79-3E9149A57833"}
      status: 204
    - send: GET <entity>
      status: 200
      properties: |
        {"a@odata.type":"Edm.DateTime","a":"2020-01-02T03:04:05.0000000Z","b@odata.type":"Edm.DateTime","b":"2020-01-02T01:04:05.5000000Z",
         "c@odata.type":"Edm.DateTime","c":"2020-01-02T03:04:00.0000000Z","g@odata.type":"Edm.Guid","g":"c9da6455-213d-42c9-9a79-3e9149a57833"}

- name: a number must fit its type
  steps:
    - {send: PUT <entity>, body: '{"a":"1.8e308","a@odata.type":"Edm.Double"}', status: 400, code: InvalidInput}
    - {send: PUT <entity>, body: '{"a":"x","a@odata.type":"Edm.Int32"}', status: 400, code: InvalidInput}
    - {send: PUT <entity>, body: '{"a":1,"a@odata.type":"Edm.String"}', status: 400, code: InvalidInput}

- name: any value must fit its type
  azurite: Values are checked
  steps:
    - {send: PUT <entity>, body: '{"a":"9223372036854775808","a@odata.type":"Edm.Int64"}', status: 400, code: InvalidInput}
    - {send: PUT <entity>, body: '{"a":2147483648,"a@odata.type":"Edm.Int32"}', status: 400, code: InvalidInput}
    - {send: PUT <entity>, body: '{"a":"2023-02-29T00:00:00Z","a@odata.type":"Edm.DateTime"}', status: 400, code: InvalidInput}
    - {send: PUT <entity>, body: '{"a":"1-1-1-1-1","a@odata.type":"Edm.Guid"}', status: 400, code: InvalidInput}
    - {send: PUT <entity>, body: '{"a":"*","a@odata.type":"Edm.Binary"}', status: 400, code: InvalidInput}
    - {send: PUT <entity>, body: '{"a":"1","a@odata.type":"Edm.Decimal"}', status: 400, code: InvalidInput}
    - {send: GET <entity>, status: 404}
