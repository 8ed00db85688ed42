# Expected values: "Querying tables and entities", checked against Azurite.
- name: the six comparisons on keys
  given: &people
    - '{"PartitionKey":"b","RowKey":"2","age":41,"name":"O''Neil","ok":false,"score":2.5}'
    - '{"PartitionKey":"a","RowKey":"2","age":30,"name":"Bo","ok":true,"score":-1.5}'
    - '{"PartitionKey":"ab","RowKey":"1","name":"ann"}'
    - '{"PartitionKey":"a","RowKey":"10","age":-7,"name":"Al","ok":true}'
    - '{"PartitionKey":"b","RowKey":"1","age":30}'
  filters:
    "": [a/10, a/2, ab/1, b/1, b/2]
    PartitionKey eq 'a': [a/10, a/2]
    PartitionKey ne 'a': [ab/1, b/1, b/2]
    PartitionKey gt 'a': [ab/1, b/1, b/2]
    PartitionKey ge 'a' and PartitionKey lt 'b': [a/10, a/2, ab/1]
    PartitionKey le 'ab': [a/10, a/2, ab/1]
    PartitionKey eq 'a' and RowKey eq '2': [a/2]
    PartitionKey eq 'a' and RowKey gt '10': [a/2]
    PartitionKey eq 'b' and RowKey ge '1' and RowKey lt '2': [b/1]
    PartitionKey eq 'a' and PartitionKey eq 'b': []
    PartitionKey gt 'b' and PartitionKey lt 'a': []
    PartitionKey eq 'b' or PartitionKey eq 'a': [a/10, a/2, b/1, b/2]
    RowKey eq '1': [ab/1, b/1]
    (PartitionKey eq 'b' and RowKey eq '2') or (PartitionKey eq 'a' and RowKey eq '10'): [a/10, b/2]

- name: properties, logic and precedence
  given: *people
  filters:
    age eq 30: [a/2, b/1]
    age lt 0: [a/10]
    age gt -7 and age le 41: [a/2, b/1, b/2]
    30 lt age: [b/2]
    age gt 29.5 and age lt 30.5: [a/2, b/1]
    score ge -1.5: [a/2, b/2]
    name eq 'O''Neil': [b/2]
    name gt 'Z': [ab/1]
    Name eq 'Al': []
    ok eq true: [a/10, a/2]
    ok: [a/10, a/2]
    ok eq false or age eq 30 and name eq 'Bo': [a/2, b/2]
    (ok eq false or age eq 30) and name eq 'Bo': [a/2]
    not (PartitionKey eq 'a') and age eq 30: [b/1]
    not (age eq 30 or age eq 41): [a/10, ab/1]
    age EQ 30 AND PartitionKey Eq 'b': [b/1]
    ((age eq 41)): [b/2]

- name: a missing property fails every comparison
  given: *people
  filters:
    age ne 30: [a/10, b/2]
    not (age eq 30): [a/10, ab/1, b/2]
    nothing ne '': []

- name: typed literals
  given:
    - |
      {"PartitionKey":"p","RowKey":"1","l":"9007199254740992","l@odata.type":"Edm.Int64",
       "t":"2020-01-01T00:00:00.0000000Z","t@odata.type":"Edm.DateTime",
       "g":"00000000-0000-0000-0000-00000000000a","g@odata.type":"Edm.Guid","x":"AP8=","x@odata.type":"Edm.Binary"}
    - |
      {"PartitionKey":"p","RowKey":"2","l":"9007199254740993","l@odata.type":"Edm.Int64",
       "t":"2020-01-01T00:00:00.0010000Z","t@odata.type":"Edm.DateTime",
       "g":"f0000000-0000-0000-0000-00000000000b","g@odata.type":"Edm.Guid","x":"AQ==","x@odata.type":"Edm.Binary"}
  filters:
    l eq 9007199254740993L: [p/2]
    l lt 9007199254740993L: [p/1]
    l gt -1L: [p/1, p/2]
    t eq datetime'2020-01-01T00:00:00Z': [p/1]
    t gt datetime'2020-01-01T00:00:00Z': [p/2]
    t le datetime'2020-01-01T01:00:00+01:00': [p/1]
    g eq guid'f0000000-0000-0000-0000-00000000000b': [p/2]
    g ne guid'f0000000-0000-0000-0000-00000000000b': [p/1]
    g eq 'f0000000-0000-0000-0000-00000000000b': []
    x eq X'00ff': [p/1]
    x eq binary'01': [p/2]

- name: times compare to 100 nanoseconds
  azurite: Comparisons are exact
  given:
    - '{"PartitionKey":"p","RowKey":"1","t":"2020-01-01T00:00:00.0000000Z","t@odata.type":"Edm.DateTime"}'
    - '{"PartitionKey":"p","RowKey":"2","t":"2020-01-01T00:00:00.0000001Z","t@odata.type":"Edm.DateTime"}'
    - '{"PartitionKey":"p","RowKey":"3","t":"2020-01-01T00:00:00.0010000Z","t@odata.type":"Edm.DateTime"}'
  filters:
    t eq datetime'2020-01-01T00:00:00.0000001Z': [p/2]
    t gt datetime'2020-01-01T00:00:00Z': [p/2, p/3]
    t lt datetime'2020-01-01T00:00:00.0000002Z': [p/1, p/2]
    t ge datetime'2020-01-01T00:00:00.0000002Z': [p/3]

- name: only numbers compare across types
  azurite: Comparisons are exact
  given:
    - '{"PartitionKey":"p","RowKey":"1","v":1}'
    - '{"PartitionKey":"p","RowKey":"2","v":"1","v@odata.type":"Edm.Int64"}'
    - '{"PartitionKey":"p","RowKey":"3","v":1.0}'
    - '{"PartitionKey":"p","RowKey":"4","v":"1"}'
    - '{"PartitionKey":"p","RowKey":"5","v":true}'
    - '{"PartitionKey":"p","RowKey":"6","v":"NaN","v@odata.type":"Edm.Double"}'
  filters:
    v eq 1: [p/1, p/2, p/3]
    v ge 1L: [p/1, p/2, p/3]
    v lt 1e1: [p/1, p/2, p/3]
    v ne 1.0d: [p/6]
    v eq '1': [p/4]
    v ge false: [p/5]
    RowKey eq 1: []

- name: a filter that does not parse is refused
  steps:
    - {send: "GET /<table>()?$filter=a eq", status: 400, code: InvalidInput}
    - {send: "GET /<table>()?$filter=(a eq 1", status: 400, code: InvalidInput}
    - {send: "GET /<table>()?$filter=a eq 1 b", status: 400, code: InvalidInput}
    - {send: "GET /<table>()?$filter=a == 1", status: 400, code: InvalidInput}
    - {send: "GET /<table>()?$filter=a eq 1 and", status: 400, code: InvalidInput}

- name: a filter that the service does not have is refused
  azurite: Filters are checked
  steps:
    - {send: "GET /<table>()?$filter=a eq b", status: 400, code: InvalidInput}
    - {send: "GET /<table>()?$filter=a eq null", status: 400, code: InvalidInput}
    - {send: "GET /<table>()?$filter=a eq 'open", status: 400, code: InvalidInput}
    - {send: "GET /<table>()?$filter=a eq guid'1'", status: 400, code: InvalidInput}
    - {send: "GET /<table>()?$filter=a eq X'1'", status: 400, code: InvalidInput}
    - {send: "GET /<table>()?$filter=a eq datetime'soon'", status: 400, code: InvalidInput}
    - {send: "GET /<table>()?$filter=startswith(a,'b')", status: 501, code: NotImplemented}
    - {send: "GET /<table>()?$filter=a add 1 eq 2", status: 501, code: NotImplemented}
    - {send: "GET /<table>()?$orderby=a", status: 501, code: NotImplemented}
    - {send: "GET /<table>()?$top=-1", status: 400, code: InvalidInput}
    - {send: "GET /<table>()?NextPartitionKey=nonsense", status: 400, code: InvalidInput}

- name: $select names the keys too
  given: ['{"PartitionKey":"p","RowKey":"r","a":1,"b":2}']
  steps:
    - {send: "GET /<table>()?$select=RowKey, b", metadata: "no", status: 200, reply: '{"value":[{"RowKey":"r","b":2}]}'}

- name: a page names its table, and $select keeps the etag
  azurite: Metadata of a page
  given: ['{"PartitionKey":"p","RowKey":"r","a":1,"b":2}']
  steps:
    - {send: "GET /<table>()?$select=RowKey, b", status: 200,
       reply: '{"odata.metadata":"<endpoint>/$metadata#<table>","value":[{"odata.etag":"<etag>","RowKey":"r","b":2}]}'}
    - {send: "GET /<table>()?$select=b,odata.etag", status: 200,
       reply: '{"odata.metadata":"<endpoint>/$metadata#<table>","value":[{"odata.etag":"<etag>","b":2}]}'}

- name: $select gives null for a property that an entity lacks
  azurite: Selecting a missing property
  given: ['{"PartitionKey":"p","RowKey":"r","a":1}']
  steps:
    - {send: "GET /<table>()?$select=a,z", metadata: "no", status: 200, reply: '{"value":[{"a":1,"z":null}]}'}

- name: a page resumes after what was deleted meanwhile, and the last has no continuation
  given: *people
  steps:
    - {send: "GET /<table>()?$top=2", status: 200, rows: [a/10, a/2]}
    - {send: "DELETE /<table>(PartitionKey='a',RowKey='2')", headers: {If-Match: "*"}, status: 204}
    - {send: "DELETE /<table>(PartitionKey='ab',RowKey='1')", headers: {If-Match: "*"}, status: 204}
    - {send: "GET /<table>()?$top=2&<next>", status: 200, rows: [b/1, b/2], lastPage: true}
