CREATE TYPE pair (a int, b text)
CREATE TABLE t (p int, q text, c int, d int, v text, l list<int>, m map<text, int>, s set<int>, u pair, x tuple<int, text>, PRIMARY KEY ((p, q), c, d))
PREPARE SELECT * FROM t WHERE q = ? AND p = ?
> markers: q text | p int
> routed by: [1, 0]
> result: p int | q text | c int | d int | l list<int> | m map<text, int> | s set<int> | u on_prepared.pair | v text | x tuple<int, text>
PREPARE SELECT v AS w, count(*) FROM t WHERE p = :first AND q = :second AND c > :low AND c <= :high LIMIT :rows
> markers: first int | second text | low int | high int | rows int
> routed by: [0, 1]
> result: w text | count bigint
PREPARE SELECT v FROM t WHERE p IN ? AND q = ? PER PARTITION LIMIT ? LIMIT ?
> markers: in(p) list<int> | q text | [per_partition_limit] int | [limit] int
> routed by: []
> result: v text
PREPARE SELECT v FROM t WHERE p = 1 AND q = ? AND c IN (?, ?)
> markers: q text | c int | c int
> routed by: []
> result: v text
PREPARE SELECT v FROM t WHERE p = ? AND q = ? AND (c, d) > (?, ?)
> markers: p int | q text | c int | d int
> routed by: [0, 1]
> result: v text
PREPARE SELECT v FROM t WHERE p = ? AND q = ? AND (c, d) >= ?
> markers: p int | q text | (c,d) tuple<int, int>
> routed by: [0, 1]
> result: v text
PREPARE SELECT v FROM t WHERE p = ? AND q = ? AND (c, d) IN ?
> markers: p int | q text | in(c,d) list<tuple<int, int>>
> routed by: [0, 1]
> result: v text
PREPARE SELECT v FROM t WHERE p = ? AND q = ? AND (c, d) IN (?, ?)
> markers: p int | q text | (c,d) tuple<int, int> | (c,d) tuple<int, int>
> routed by: [0, 1]
> result: v text
PREPARE SELECT v FROM t WHERE token(p, q) > ? AND token(p, q) <= token(?, ?)
> markers: partition key token bigint | arg0(system.token) int | arg1(system.token) text
> routed by: []
> result: v text
PREPARE SELECT v FROM t WHERE l CONTAINS ? AND m CONTAINS KEY ? AND m[?] = ? ALLOW FILTERING
> markers: value(l) int | key(m) text | key(m) text | value(m) int
> routed by: []
> result: v text
PREPARE SELECT (int) ?, m[?], c + ? FROM t
> InvalidQueryException
PREPARE SELECT (int) ?, m[?] FROM t
> markers: [selection] int | key(m) text
> routed by: []
> result: (int)? int | m[?] int
PREPARE SELECT ? FROM t
> InvalidQueryException
PREPARE SELECT JSON * FROM t
> markers:
> routed by: []
> result: [json] text
PREPARE INSERT INTO t (c, d, q, p, l, m, u, x) VALUES (?, ?, ?, ?, ?, ?, ?, ?) USING TTL ? AND TIMESTAMP ?
> markers: c int | d int | q text | p int | l list<int> | m map<text, int> | u on_prepared.pair | x tuple<int, text> | [ttl] int | [timestamp] bigint
> routed by: [3, 2]
> result:
PREPARE INSERT INTO t (p, q, c, d, l, m, u, x) VALUES (1, 'a', 1, 1, [?], {?: ?}, {a: ?}, (?, ?))
> InvalidQueryException
PREPARE INSERT INTO t (p, q, c, d, v) VALUES (?, ?, blob_as_int(?), 1 + (int) ?, from_json(:json)) IF NOT EXISTS
> markers: p int | q text | arg0(system.blob_as_int) blob | arg1(system._add) int | json text
> routed by: [0, 1]
> result:
PREPARE INSERT INTO t (p, q, c, d, u, x) VALUES (1, 'a', 1, 1, {a: ?}, (?, ?))
> markers: u.a int | x[0] int | x[1] text
> routed by: []
> result:
PREPARE SELECT c - (int) ?, c * (int) ?, c / (int) ?, c % (int) ?, -(int) ? FROM t
> markers: [selection] int | [selection] int | [selection] int | [selection] int | [selection] int
> routed by: []
> result: c - (int)? int | c * (int)? int | c / (int)? int | c % (int)? int | -(int)? int
PREPARE INSERT INTO t JSON ?
> markers: [json] text
> routed by: []
> result:
PREPARE UPDATE t USING TTL ? SET l = l + ?, l[?] = ?, m[?] = ?, m = m - ?, s = s - ?, u.b = ? WHERE p = ? AND q = ? AND c = ? AND d = ?
> markers: [ttl] int | l list<int> | idx(l) int | value(l) int | key(m) text | value(m) int | m set<text> | s set<int> | u.b text | p int | q text | c int | d int
> routed by: [9, 10]
> result:
PREPARE UPDATE t SET v = ? WHERE p = ? AND q = ? AND c = 1 AND d = 1 IF v IN ? AND m[?] = ? AND l[?] > ? AND u.a = ? AND s CONTAINS ?
> markers: v text | p int | q text | in(v) list<text> | key(m) text | value(m) int | idx(l) int | value(l) int | u.a int | value(s) int
> routed by: [1, 2]
> result:
PREPARE DELETE l[?], m[?] FROM t USING TIMESTAMP ? WHERE p = ? AND q = ? AND c = ? AND d = ?
> markers: idx(l) int | key(m) text | [timestamp] bigint | p int | q text | c int | d int
> routed by: [3, 4]
> result:
PREPARE BEGIN BATCH INSERT INTO t (p, q, c, d) VALUES (?, ?, 1, 1); DELETE FROM t WHERE p = ? AND q = ? APPLY BATCH
> markers: p int | q text | p int | q text
> routed by: [2, 3]
> result:
PREPARE SELECT * FROM missing
> InvalidQueryException
PREPARE SELECT * FROM t WHERE v = ?
> InvalidQueryException
PREPARE DROP TABLE t
> markers:
> routed by: []
> result:
