# Expected values: the Table service's REST reference, checked against Azurite. TableCase describes the format.
- name: a table is created once, listed, and deleted once
  steps:
    - {send: POST /Tables, body: '{"TableName":"<table>x"}', status: 201,
       reply: '{"odata.metadata":"<endpoint>/$metadata#Tables/@Element","TableName":"<table>x"}'}
    - {send: POST /Tables, body: '{"TableName":"<table>x"}', status: 409, code: TableAlreadyExists}
    - {send: "GET /Tables?$filter=TableName eq '<table>x'", status: 200,
       reply: '{"odata.metadata":"<endpoint>/$metadata#Tables","value":[{"TableName":"<table>x"}]}'}
    - {send: "DELETE /Tables('<table>x')", status: 204}
    - {send: "DELETE /Tables('<table>x')", status: 404, code: ResourceNotFound}
    - {send: "GET /Tables?$filter=TableName eq '<table>x'", metadata: "no", status: 200, reply: '{"value":[]}'}

- name: Prefer decides whether a new table is sent back
  steps:
    - {send: POST /Tables, headers: {Prefer: return-no-content}, body: '{"TableName":"<table>x"}', status: 204,
       replyHeaders: {Preference-Applied: return-no-content}}
    - {send: POST /Tables, headers: {Prefer: return-content}, metadata: "no", body: '{"TableName":"<table>y"}', status: 201,
       replyHeaders: {Preference-Applied: return-content}, reply: '{"TableName":"<table>y"}'}

- name: full metadata links to each table
  steps:
    - send: GET /Tables?$filter=TableName eq '<table>'
      metadata: full
      status: 200
      reply: |
        {"odata.metadata":"<endpoint>/$metadata#Tables","value":[{"odata.type":"localhost.Tables",
         "odata.id":"<endpoint>/Tables('<table>')","odata.editLink":"Tables('<table>')","TableName":"<table>"}]}

- name: tables are listed by name, in pages
  steps:
    - {send: POST /Tables, body: '{"TableName":"<table>c"}', status: 201}
    - {send: POST /Tables, body: '{"TableName":"<table>a"}', status: 201}
    - {send: POST /Tables, body: '{"TableName":"<table>b"}', status: 201}
    - {send: "GET /Tables?$top=2&$filter=TableName gt '<table>' and TableName lt '<table>z'", metadata: "no", status: 200,
       reply: '{"value":[{"TableName":"<table>a"},{"TableName":"<table>b"}]}'}
    - {send: "GET /Tables?$top=2&$filter=TableName gt '<table>' and TableName lt '<table>z'&<next>", metadata: "no", status: 200,
       reply: '{"value":[{"TableName":"<table>c"}]}', lastPage: true}

- name: a deleted table takes its entities with it
  steps:
    - {send: POST /<table>, body: '{"PartitionKey":"p","RowKey":"r"}', status: 201}
    - {send: "DELETE /Tables('<table>')", status: 204}
    - {send: GET /<table>(), status: 404, code: TableNotFound}
    - {send: POST /<table>, body: '{"PartitionKey":"p","RowKey":"r"}', status: 404, code: TableNotFound}
    - {send: POST /Tables, body: '{"TableName":"<table>"}', status: 201}
    - {send: GET /<table>(), status: 200, rows: []}

- name: table names are case-sensitive
  azurite: Table names
  steps:
    - {send: POST /Tables, body: '{"TableName":"<table>a"}', status: 201}
    - {send: POST /Tables, body: '{"TableName":"<table>A"}', status: 201}

- name: table names may be those that Cosmos DB allows
  azurite: Table names
  steps:
    - {send: POST /Tables, body: '{"TableName":"1-<table>_é"}', status: 201}
    - {send: POST /1-<table>_é, body: '{"PartitionKey":"p","RowKey":"r"}', status: 201}

# The codes are those that the Python SDK and its tests expect of Cosmos DB.
- name: a name that no service allows is refused
  azurite: Table names
  steps:
    - {send: POST /Tables, body: '{"TableName":"a/b"}', status: 400, code: InvalidInput}
    - {send: POST /Tables, body: '{"TableName":"ends "}', status: 400, code: InvalidInput}
    - {send: POST /Tables, body: '{"TableName":"Tables"}', status: 400, code: InvalidInput}
    - {send: POST /Tables, body: '{"TableName":""}', status: 400, code: BadRequest}
    - {send: POST /Tables, body: '{}', status: 400, code: PropertiesNeedValue}
    - {send: "DELETE /Tables('a%23b')", status: 400, code: InvalidInput}
    - {send: POST /a%3Fb, body: '{"PartitionKey":"p","RowKey":"r"}', status: 400, code: InvalidInput}
    - {send: "GET /ends%20(PartitionKey='p',RowKey='r')", status: 400, code: InvalidInput}

- name: a quote in a table's name may be doubled or not
  azurite: Table names
  steps:
    - {send: POST /Tables, body: '{"TableName":"<table>''s"}', status: 201}
    - {send: "GET /Tables('<table>''s')", status: 200}
    - {send: "DELETE /Tables('<table>'s')", status: 204}
    - {send: "GET /Tables('<table>''s')", status: 404}

- name: Atom is refused
  steps:
    - {send: GET /Tables, headers: {Accept: application/atom+xml}, status: 415,
       replyHeaders: {x-ms-error-code: AtomFormatNotSupported}}

- name: what Cosmos DB lacks is refused by name
  azurite: Access policies and service properties
  steps:
    - {send: "GET /<table>?comp=acl", status: 501, code: NotImplemented}
    - {send: "GET /?restype=service&comp=properties", status: 501, code: NotImplemented}
