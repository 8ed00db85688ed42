# Expected values: the Table service's REST reference, checked against Azurite. TableCase describes the format.
- name: an entity is inserted once
  steps:
    - send: POST /<table>
      body: '{"PartitionKey":"p","RowKey":"r","n":1}'
      status: 201
      reply: |
        {"odata.metadata":"<endpoint>/$metadata#<table>/@Element","odata.etag":"<etag>",
         "PartitionKey":"p","RowKey":"r","Timestamp":"<time>","n":1}
    - {send: POST /<table>, body: '{"PartitionKey":"p","RowKey":"r","n":2}', status: 409, code: EntityAlreadyExists}
    - {send: GET <entity>, status: 200, properties: '{"n":1}'}

- name: Prefer leaves out the inserted entity
  steps:
    - {send: POST /<table>, headers: {Prefer: return-no-content}, body: '{"PartitionKey":"p","RowKey":"r"}', status: 204,
       replyHeaders: {Preference-Applied: return-no-content}}
    - {send: DELETE <entity>, headers: {If-Match: <etag>}, status: 204}

- name: replace drops the properties that it does not name
  steps:
    - {send: PUT <entity>, body: '{"a":1,"b":2}', status: 204}
    - {send: PUT <entity>, headers: {If-Match: <etag>}, body: '{"b":"two","c":3}', status: 204}
    - {send: GET <entity>, status: 200, properties: '{"b":"two","c":3}'}
    - {send: PUT <entity>, body: '{"d":4}', status: 204}
    - {send: GET <entity>, status: 200, properties: '{"d":4}'}

- name: merge keeps them, by each of its three verbs
  steps:
    - {send: PATCH <entity>, body: '{"a":1,"b":2}', status: 204}
    - {send: MERGE <entity>, headers: {If-Match: <etag>}, body: '{"b":"two"}', status: 204}
    - {send: POST <entity>, headers: {X-HTTP-Method: MERGE, If-Match: "*"}, body: '{"c":true}', status: 204}
    - {send: GET <entity>, status: 200, properties: '{"a":1,"b":"two","c":true}'}

- name: merge can change a property's type
  steps:
    - {send: PUT <entity>, body: '{"a":"5","a@odata.type":"Edm.Int64"}', status: 204}
    - {send: MERGE <entity>, body: '{"a":"5"}', status: 204}
    - {send: GET <entity>, status: 200, properties: '{"a":"5"}'}

- name: null is not stored
  steps:
    - {send: PUT <entity>, body: '{"a":null,"b":1}', status: 204}
    - {send: GET <entity>, status: 200, properties: '{"b":1}'}

- name: merging null leaves the property as it was
  steps:
    - {send: PUT <entity>, body: '{"a":1}', status: 204}
    - {send: MERGE <entity>, body: '{"a":null,"b":2}', status: 204}
    - {send: GET <entity>, status: 200, properties: '{"a":1,"b":2}'}

- name: a stale etag changes nothing
  steps:
    - {send: PUT <entity>, body: '{"v":1}', status: 204}
    - {send: PUT <entity>, body: '{"v":2}', status: 204}
    - {send: PUT <entity>, headers: {If-Match: <first etag>}, body: '{"v":3}', status: 412, code: UpdateConditionNotSatisfied}
    - {send: MERGE <entity>, headers: {If-Match: <first etag>}, body: '{"v":3}', status: 412, code: UpdateConditionNotSatisfied}
    - {send: DELETE <entity>, headers: {If-Match: <first etag>}, status: 412, code: UpdateConditionNotSatisfied}
    - {send: DELETE <entity>, headers: {If-Match: nonsense}, status: 400, code: InvalidInput}
    - {send: GET <entity>, status: 200, properties: '{"v":2}'}

- name: only an upsert makes a missing entity
  steps:
    - {send: PUT <entity>, headers: {If-Match: "*"}, body: '{"v":1}', status: 404, code: ResourceNotFound}
    - {send: MERGE <entity>, headers: {If-Match: "*"}, body: '{"v":1}', status: 404, code: ResourceNotFound}
    - {send: DELETE <entity>, headers: {If-Match: "*"}, status: 404, code: ResourceNotFound}
    - {send: GET <entity>, status: 404, code: ResourceNotFound}

- name: the server sets the timestamp
  steps:
    - {send: PUT <entity>, body: '{"Timestamp":"2001-01-01T00:00:00Z","odata.etag":"mine"}', status: 204}
    - {send: "GET /<table>()?$filter=Timestamp gt datetime'2020-01-01T00:00:00Z'", status: 200, rows: [p/r]}

- name: an insert needs both keys
  steps:
    - {send: POST /<table>, body: '{"PartitionKey":"p"}', status: 400, code: PropertiesNeedValue}
    - {send: POST /<table>, body: '{"PartitionKey":null,"RowKey":"r"}', status: 400, code: PropertiesNeedValue}

- name: keys may be empty, or hold quotes, commas and any script
  steps:
    - {send: POST /<table>, body: '{"PartitionKey":"","RowKey":"","n":1}', status: 201}
    - {send: "GET /<table>(PartitionKey='',RowKey='')", status: 200, properties: '{"n":1}'}
    - {send: POST /<table>, body: '{"PartitionKey":"O''Neil, Jr.","RowKey":"表 я+=&~2F|","n":2}', status: 201}
    - {send: "GET /<table>(PartitionKey='O''Neil, Jr.',RowKey='表 я+=%26~2F|')", status: 200, properties: '{"n":2}'}
    - {send: GET /<table>(), status: 200, rows: [/, "O'Neil, Jr./表 я+=&~2F|"]}

- name: keys may hold percent signs, and look like the path around them
  azurite: Keys in a path
  steps:
    - {send: POST /<table>, body: '{"PartitionKey":"100%25","RowKey":"a'',RowKey=''b'')","n":1}', status: 201}
    - {send: "GET /<table>(PartitionKey='100%2525',RowKey='a'',RowKey=''b'')')", status: 200, properties: '{"n":1}'}
    - {send: "GET /<table>(RowKey='a'',RowKey=''b'')', PartitionKey='100%2525')", status: 200, properties: '{"n":1}'}

- name: keys may not hold what would end a path
  steps:
    - {send: POST /<table>, body: '{"PartitionKey":"p","RowKey":"a/b"}', status: 400}
    - {send: POST /<table>, body: '{"PartitionKey":"p","RowKey":"a\\b"}', status: 400}
    - {send: POST /<table>, body: '{"PartitionKey":"a#b","RowKey":"r"}', status: 400}
    - {send: POST /<table>, body: '{"PartitionKey":"a?b","RowKey":"r"}', status: 400}
    - {send: POST /<table>, body: '{"PartitionKey":"p","RowKey":"a\tb"}', status: 400}
    - {send: GET /<table>(), status: 200, rows: []}

- name: a body that is no entity is refused
  azurite: Error codes
  steps:
    - {send: PUT <entity>, body: '{"a":', status: 400, code: InvalidInput}
    - {send: PUT <entity>, body: '[]', status: 400, code: InvalidInput}
    - {send: PUT <entity>, body: '{"a":{"b":1}}', status: 400, code: InvalidInput}
    - {send: PUT <entity>, body: '{"a":"\ud800"}', status: 400, code: InvalidInput}
    - {send: PUT <entity>, body: '{"a":1,"a":2}', status: 400, code: DuplicatePropertiesSpecified}
    - {send: PUT <entity>, body: '{"a\u0000":1}', status: 400, code: PropertyNameInvalid}
    - {send: POST /<table>, body: '{"PartitionKey":1,"RowKey":"r"}', status: 400, code: InvalidInput}
    - {send: DELETE <entity>, status: 400, code: MissingRequiredHeader}
    - {send: "GET /<table>(PartitionKey='p')", status: 400, code: InvalidUri}
    - {send: PUT /<table>, body: '{}', status: 405, code: UnsupportedHttpVerb}
    - {send: GET /<table>(), status: 200, rows: []}

- name: the path decides the keys of an update
  steps:
    - {send: PUT <entity>, body: '{"PartitionKey":"other","RowKey":"other","n":1}', status: 204}
    - {send: GET <entity>, status: 200, properties: '{"n":1}'}

- name: a property may have a name that another API reserves
  steps:
    - {send: PUT <entity>, body: '{"id":1,"_id":2,"_ts":3,"etag":4,"label":5,"~id":6,"~RowKey":7}', status: 204}
    - {send: GET <entity>, status: 200, properties: '{"id":1,"_id":2,"_ts":3,"etag":4,"label":5,"~id":6,"~RowKey":7}'}
