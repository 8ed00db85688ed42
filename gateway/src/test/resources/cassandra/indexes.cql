CREATE TABLE t (p int, q int, c int, v text, n int, s int STATIC, l list<int>, m map<text, int>, f frozen<set<int>>, d duration, PRIMARY KEY ((p, q), c))
CREATE INDEX ON t (v)
CREATE INDEX by_q ON t (q)
CREATE INDEX ON t (c)
CREATE INDEX ON t (s)
CREATE INDEX ON t (l)
CREATE INDEX ON t (keys(m))
CREATE INDEX ON t (entries(m))
CREATE INDEX ON t (full(f))
BEGIN BATCH INSERT INTO t (p, q, c, v, n, s, l, m, f) VALUES (1, 1, 1, 'x', 1, 1, [1, 1], {'a': 1}, {1}) INSERT INTO t (p, q, c, v, n, l, m) VALUES (1, 1, 2, 'y', 2, [2], {'a': 2, 'b': 1}) INSERT INTO t (p, q, c, v, n, s) VALUES (2, 1, 1, 'x', 3, 2) INSERT INTO t (p, q, c, v, n, f) VALUES (3, 2, 2, 'x', 4, {1, 2}) APPLY BATCH
SELECT p, c FROM t WHERE v = 'x'
> p int | c int
> 2 | 1
> 1 | 1
> 3 | 2
SELECT p, c FROM t WHERE v = 'x' LIMIT 2
> p int | c int
> 2 | 1
> 1 | 1
SELECT p, c FROM t WHERE v > 'x'
> InvalidQueryException
SELECT p, c FROM t WHERE v > 'x' ALLOW FILTERING
> p int | c int
> 1 | 2
SELECT p, c FROM t WHERE v IN ('x', 'y')
> InvalidQueryException
SELECT p, c FROM t WHERE v IN ('y')
> p int | c int
> 1 | 2
SELECT p, c FROM t WHERE v = 'x' AND n = 1
> InvalidQueryException
SELECT p, c FROM t WHERE v = 'x' AND n = 1 ALLOW FILTERING
> p int | c int
> 1 | 1
SELECT p, c FROM t WHERE v = 'x' AND c = 1
> InvalidQueryException
SELECT p, c FROM t WHERE v = 'x' AND p = 1 AND q = 1
> p int | c int
> 1 | 1
SELECT p, c FROM t WHERE v = 'x' AND p = 1 AND q = 1 AND c > 0
> p int | c int
> 1 | 1
SELECT p, c FROM t WHERE v = 'x' AND p IN (1, 2) AND q = 1
> InvalidQueryException
SELECT p, c FROM t WHERE v = 'x' AND p = 1 AND q = 1 ORDER BY c DESC
> InvalidQueryException
SELECT p, c FROM t WHERE v = 'x' AND token(p, q) > 0
> p int | c int
> 2 | 1
> 1 | 1
> 3 | 2
SELECT p, c FROM t WHERE q = 1
> p int | c int
> 2 | 1
> 1 | 1
> 1 | 2
SELECT p, c FROM t WHERE q = 1 AND c = 2
> InvalidQueryException
SELECT p, c FROM t WHERE p = 1
> InvalidQueryException
SELECT p, c FROM t WHERE c = 2
> p int | c int
> 1 | 2
> 3 | 2
SELECT p, c FROM t WHERE c > 1
> InvalidQueryException
SELECT p, c FROM t WHERE s = 2
> p int | c int
> 2 | 1
SELECT p, c FROM t WHERE l CONTAINS 1
> p int | c int
> 1 | 1
SELECT p, c FROM t WHERE l CONTAINS 1 AND l CONTAINS 2
> InvalidQueryException
SELECT p, c FROM t WHERE m CONTAINS KEY 'b'
> p int | c int
> 1 | 2
SELECT p, c FROM t WHERE m CONTAINS 1
> InvalidQueryException
SELECT p, c FROM t WHERE m['a'] = 2
> p int | c int
> 1 | 2
SELECT p, c FROM t WHERE f = {2, 1}
> p int | c int
> 3 | 2
SELECT p, c FROM t WHERE f CONTAINS 1
> InvalidQueryException
UPDATE t SET v = 'z', m = m - {'a'} WHERE p = 1 AND q = 1 AND c = 1
SELECT p, c FROM t WHERE v = 'x'
> p int | c int
> 2 | 1
> 3 | 2
SELECT p, c FROM t WHERE m CONTAINS KEY 'a'
> p int | c int
> 1 | 2
SELECT * FROM system_schema.indexes WHERE keyspace_name = 'on_indexes'
> keyspace_name text | table_name text | index_name text | kind text | options map<text, text>
> 'on_indexes' | 't' | 'by_q' | 'COMPOSITES' | {'target': 'q'}
> 'on_indexes' | 't' | 't_c_idx' | 'COMPOSITES' | {'target': 'c'}
> 'on_indexes' | 't' | 't_f_idx' | 'COMPOSITES' | {'target': 'full(f)'}
> 'on_indexes' | 't' | 't_l_idx' | 'COMPOSITES' | {'target': 'values(l)'}
> 'on_indexes' | 't' | 't_m_idx' | 'COMPOSITES' | {'target': 'keys(m)'}
> 'on_indexes' | 't' | 't_m_idx_1' | 'COMPOSITES' | {'target': 'entries(m)'}
> 'on_indexes' | 't' | 't_s_idx' | 'COMPOSITES' | {'target': 's'}
> 'on_indexes' | 't' | 't_v_idx' | 'COMPOSITES' | {'target': 'v'}
DESCRIBE INDEX by_q
> keyspace_name text | type text | name text | create_statement text
> 'on_indexes' | 'index' | 'by_q' | 'CREATE INDEX by_q ON on_indexes.t (q);'
SELECT * FROM system."IndexInfo" WHERE table_name = 'on_indexes' AND index_name = 'by_q'
> table_name text | index_name text | value blob
> 'on_indexes' | 'by_q' | null
CREATE INDEX ON t (v)
> InvalidQueryException
CREATE INDEX IF NOT EXISTS ON t (v)
CREATE INDEX by_q ON t (n)
> InvalidQueryException
CREATE INDEX IF NOT EXISTS by_q ON t (n)
CREATE INDEX "bad name" ON t (n)
> InvalidConfigurationInQueryException
CREATE INDEX ON t (missing)
> InvalidQueryException
CREATE INDEX ON missing (v)
> InvalidQueryException
CREATE INDEX ON t (n, v)
> InvalidQueryException
CREATE INDEX ON t (f)
> InvalidQueryException
CREATE INDEX ON t (full(l))
> InvalidQueryException
CREATE INDEX ON t (keys(l))
> InvalidQueryException
CREATE INDEX ON t (values(n))
> InvalidQueryException
CREATE INDEX ON t (d)
> InvalidQueryException
CREATE CUSTOM INDEX ON t (n)
> InvalidConfigurationInQueryException
ALTER TABLE t DROP v
> InvalidQueryException
ALTER TABLE t RENAME c TO e
> InvalidQueryException
DROP INDEX t_v_idx
DROP INDEX t_v_idx
> InvalidQueryException
DROP INDEX IF EXISTS t_v_idx
SELECT p, c FROM t WHERE v = 'x'
> InvalidQueryException

-- Storage-attached indexes also answer ranges, and answer together.
CREATE TABLE sai (k int PRIMARY KEY, v text, n int, s set<int>)
CREATE INDEX ON sai (v) USING 'sai'
CREATE CUSTOM INDEX ON sai (n) USING 'StorageAttachedIndex'
CREATE INDEX ON sai (s) USING 'sai'
BEGIN BATCH INSERT INTO sai (k, v, n, s) VALUES (1, 'x', 1, {1, 2}) INSERT INTO sai (k, v, n, s) VALUES (2, 'x', 5, {2}) INSERT INTO sai (k, v, n) VALUES (3, 'y', 3) APPLY BATCH
SELECT k FROM sai WHERE n > 1 AND n <= 5
> k int
> 2
> 3
SELECT k FROM sai WHERE n < 4 AND v = 'x'
> k int
> 1
SELECT k FROM sai WHERE s CONTAINS 1 AND s CONTAINS 2
> k int
> 1
SELECT k FROM sai WHERE v > 'x'
> InvalidQueryException
DESCRIBE INDEX sai_n_idx
> keyspace_name text | type text | name text | create_statement text
> 'on_indexes' | 'index' | 'sai_n_idx' | 'CREATE CUSTOM INDEX sai_n_idx ON on_indexes.sai (n) USING 'StorageAttachedIndex';'
SELECT * FROM system_schema.indexes WHERE keyspace_name = 'on_indexes' AND table_name = 'sai'
> keyspace_name text | table_name text | index_name text | kind text | options map<text, text>
> 'on_indexes' | 'sai' | 'sai_n_idx' | 'CUSTOM' | {'class_name': 'StorageAttachedIndex', 'target': 'n'}
> 'on_indexes' | 'sai' | 'sai_s_idx' | 'CUSTOM' | {'class_name': 'sai', 'target': 'values(s)'}
> 'on_indexes' | 'sai' | 'sai_v_idx' | 'CUSTOM' | {'class_name': 'sai', 'target': 'v'}

-- Cosmos DB can index the only column of a partition key.
CREATE INDEX ON sai (k)
> InvalidQueryException
! succeeds
SELECT k, v FROM sai WHERE k = 1
> k int | v text
> 1 | 'x'
