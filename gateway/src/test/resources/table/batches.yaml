# Expected values: "Performing entity group transactions", checked against Azurite.
- name: every kind of write commits together
  given: &three
    - '{"PartitionKey":"p","RowKey":"1","a":1}'
    - '{"PartitionKey":"p","RowKey":"2","a":1}'
    - '{"PartitionKey":"p","RowKey":"r","a":1}'
  steps:
    - batch:
        - {send: POST /<table>, headers: {Prefer: return-no-content}, body: '{"PartitionKey":"p","RowKey":"4"}'}
        - {send: "DELETE /<table>(PartitionKey='p',RowKey='1')", headers: {If-Match: "*"}}
        - {send: "PUT /<table>(PartitionKey='p',RowKey='2')", headers: {If-Match: "*"}, body: '{"b":2}'}
        - {send: MERGE <entity>, headers: {If-Match: <etag>}, body: '{"b":2}'}
        - {send: "PUT /<table>(PartitionKey='p',RowKey='5')", body: '{"b":2}'}
        - {send: "PATCH /<table>(PartitionKey='p',RowKey='6')", body: '{"b":2}'}
      parts: [204, 204, 204, 204, 204, 204]
    - {send: GET /<table>(), status: 200, rows: [p/2, p/4, p/5, p/6, p/r]}
    - {send: GET <entity>, status: 200, properties: '{"a":1,"b":2}'}

- name: an insert is sent back unless the client prefers not
  steps:
    - batch: [{send: POST /<table>, body: '{"PartitionKey":"p","RowKey":"r","s":"é"}'}]
      parts: [201]
    - {send: GET <entity>, status: 200, properties: '{"s":"é"}'}

- name: a step that fails undoes the rest, and gives its index
  given: *three
  steps:
    - batch:
        - {send: POST /<table>, body: '{"PartitionKey":"p","RowKey":"4"}'}
        - {send: "DELETE /<table>(PartitionKey='p',RowKey='1')", headers: {If-Match: "*"}}
        - {send: POST /<table>, body: '{"PartitionKey":"p","RowKey":"2"}'}
      parts: [409]
      code: EntityAlreadyExists
      index: 2
    - {send: GET /<table>(), status: 200, rows: [p/1, p/2, p/r]}

- name: a stale etag fails the batch
  azurite: A stale etag in a batch
  given: *three
  steps:
    - batch:
        - {send: POST /<table>, body: '{"PartitionKey":"p","RowKey":"4"}'}
        - {send: PUT <entity>, headers: {If-Match: <first etag>}, body: '{}'}
      parts: [412]
      code: UpdateConditionNotSatisfied
      index: 1
    - {send: GET /<table>(), status: 200, rows: [p/1, p/2, p/r]}

- name: deleting what is missing fails the batch
  given: *three
  steps:
    - batch: [{send: "DELETE /<table>(PartitionKey='p',RowKey='9')", headers: {If-Match: "*"}}]
      parts: [404]
      code: ResourceNotFound
      index: 0
    - {send: GET /<table>(), status: 200, rows: [p/1, p/2, p/r]}

- name: an entity appears once
  steps:
    - batch:
        - {send: PUT <entity>, body: '{"PartitionKey":"p","RowKey":"r"}'}
        - {send: PUT <entity>, body: '{"PartitionKey":"p","RowKey":"r"}'}
      parts: [400]
      code: InvalidDuplicateRow
    - {send: GET /<table>(), status: 200, rows: []}

- name: a batch stays in one partition of one table
  azurite: Batches are checked
  steps:
    - batch:
        - {send: POST /<table>, body: '{"PartitionKey":"p","RowKey":"1"}'}
        - {send: POST /<table>, body: '{"PartitionKey":"q","RowKey":"2"}'}
      parts: [400]
      code: CommandsInBatchActOnDifferentPartitions
      index: 1
    - batch:
        - {send: POST /<table>, body: '{"PartitionKey":"p","RowKey":"1"}'}
        - {send: POST /other, body: '{"PartitionKey":"p","RowKey":"2"}'}
      parts: [400]
      code: CommandsInBatchActOnDifferentPartitions
      index: 1
    - batch:
        - {send: POST /<table>, body: '{"PartitionKey":"p","RowKey":"1"}'}
        - {send: "DELETE /Tables('<table>')"}
      parts: [400]
      code: InvalidInput
      index: 1
    - {send: GET /<table>(), status: 200, rows: []}

- name: a batch needs its table
  steps:
    - batch: [{send: POST /<table>missing, body: '{"PartitionKey":"p","RowKey":"1"}'}]
      parts: [404]
      code: TableNotFound

- name: a batch may be one read
  given: *three
  steps:
    - batch: [{send: GET <entity>}]
      parts: [200]

- name: a body that is no batch is refused
  azurite: Batches are checked
  steps:
    - {send: POST /$batch, body: '{}', status: 400, code: InvalidInput}
    - {send: POST /$batch, headers: {Content-Type: "multipart/mixed; boundary=b"}, body: "--b\r\n\r\nPOST", status: 400, code: InvalidInput}
