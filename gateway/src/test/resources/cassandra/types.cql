CREATE TABLE t (k int PRIMARY KEY, a ascii, bi bigint, bl blob, bo boolean, da date, de decimal, do double, du duration, f float, ip inet, i int, si smallint, te text, ti time, ts timestamp, tu timeuuid, ty tinyint, u uuid, vc varchar, vi varint)
INSERT INTO t (k, a, bi, bl, bo, da, de, do, du, f, ip, i, si, te, ti, ts, tu, ty, u, vc, vi) VALUES (1, 'abc', -9223372036854775808, 0xCAFE, true, '2020-02-29', 1.10, 1.5e300, 1y2mo3d4h5m6s7ms8us9ns, 1.1, '10.0.0.1', 2147483647, -32768, 'é😀', '23:59:59.123456789', '2020-02-29T10:11:12.345+0100', 50554d6e-29bb-11e5-b345-feff819cdc9f, -128, 123e4567-e89b-42d3-a456-426614174000, 'it''s', -123456789012345678901234567890)
SELECT * FROM t
> k int | a ascii | bi bigint | bl blob | bo boolean | da date | de decimal | do double | du duration | f float | i int | ip inet | si smallint | te text | ti time | ts timestamp | tu timeuuid | ty tinyint | u uuid | vc text | vi varint
> 1 | 'abc' | -9223372036854775808 | 0xcafe | true | 2020-02-29 | 1.10 | 1.5E300 | 1y2mo3d4h5m6s7ms8us9ns | 1.1 | 2147483647 | /10.0.0.1 | -32768 | 'é😀' | 23:59:59.123456789 | 2020-02-29T09:11:12.345Z | 50554d6e-29bb-11e5-b345-feff819cdc9f | -128 | 123e4567-e89b-42d3-a456-426614174000 | 'it's' | -123456789012345678901234567890
SELECT JSON * FROM t
> [json] text
> '{"k": 1, "a": "abc", "bi": -9223372036854775808, "bl": "0xcafe", "bo": true, "da": "2020-02-29", "de": 1.10, "do": 1.5E300, "du": "1y2mo3d4h5m6s7ms8us9ns", "f": 1.1, "i": 2147483647, "ip": "10.0.0.1", "si": -32768, "te": "é😀", "ti": "23:59:59.123456789", "ts": "2020-02-29 09:11:12.345Z", "tu": "50554d6e-29bb-11e5-b345-feff819cdc9f", "ty": -128, "u": "123e4567-e89b-42d3-a456-426614174000", "vc": "it's", "vi": -123456789012345678901234567890}'
INSERT INTO t (k) VALUES (2)
SELECT JSON * FROM t WHERE k = 2
> [json] text
> '{"k": 2, "a": null, "bi": null, "bl": null, "bo": null, "da": null, "de": null, "do": null, "du": null, "f": null, "i": null, "ip": null, "si": null, "te": null, "ti": null, "ts": null, "tu": null, "ty": null, "u": null, "vc": null, "vi": null}'
UPDATE t SET a = 'é' WHERE k = 2
> InvalidQueryException
SELECT a FROM t WHERE k = 2
> a ascii
> null
UPDATE t SET a = '' WHERE k = 2
SELECT a FROM t WHERE k = 2
> a ascii
> empty
UPDATE t SET a = 1 WHERE k = 2
> InvalidQueryException
SELECT a FROM t WHERE k = 2
> a ascii
> empty
UPDATE t SET a = $$a'b$$ WHERE k = 2
SELECT a FROM t WHERE k = 2
> a ascii
> 'a'b'
UPDATE t SET bi = 9223372036854775808 WHERE k = 2
> InvalidQueryException
SELECT bi FROM t WHERE k = 2
> bi bigint
> null
UPDATE t SET bi = 1.0 WHERE k = 2
> InvalidQueryException
SELECT bi FROM t WHERE k = 2
> bi bigint
> null
UPDATE t SET bi = '1' WHERE k = 2
> InvalidQueryException
SELECT bi FROM t WHERE k = 2
> bi bigint
> null
UPDATE t SET bi = blobAsBigint(0x) WHERE k = 2
SELECT bi FROM t WHERE k = 2
> bi bigint
> empty
UPDATE t SET bl = 0x WHERE k = 2
SELECT bl FROM t WHERE k = 2
> bl blob
> empty
UPDATE t SET bl = 0xabc WHERE k = 2
> InvalidQueryException
SELECT bl FROM t WHERE k = 2
> bl blob
> empty
UPDATE t SET bl = 'ab' WHERE k = 2
> InvalidQueryException
SELECT bl FROM t WHERE k = 2
> bl blob
> empty
UPDATE t SET bl = 0XAB WHERE k = 2
SELECT bl FROM t WHERE k = 2
> bl blob
> 0xab
UPDATE t SET bo = FALSE WHERE k = 2
SELECT bo FROM t WHERE k = 2
> bo boolean
> false
UPDATE t SET bo = 'true' WHERE k = 2
> InvalidQueryException
SELECT bo FROM t WHERE k = 2
> bo boolean
> false
UPDATE t SET bo = 1 WHERE k = 2
> InvalidQueryException
SELECT bo FROM t WHERE k = 2
> bo boolean
> false
UPDATE t SET da = 2147483648 WHERE k = 2
SELECT da FROM t WHERE k = 2
> da date
> 1970-01-01
UPDATE t SET da = '1969-12-31' WHERE k = 2
SELECT da FROM t WHERE k = 2
> da date
> 1969-12-31
UPDATE t SET da = '2020-02-30' WHERE k = 2
> InvalidQueryException
SELECT da FROM t WHERE k = 2
> da date
> 1969-12-31
UPDATE t SET da = -1 WHERE k = 2
> InvalidQueryException
SELECT da FROM t WHERE k = 2
> da date
> 1969-12-31
UPDATE t SET da = '2020-1-1' WHERE k = 2
> InvalidQueryException
SELECT da FROM t WHERE k = 2
> da date
> 1969-12-31
UPDATE t SET da = '2147483649' WHERE k = 2
SELECT da FROM t WHERE k = 2
> da date
> 1970-01-02
UPDATE t SET da = '' WHERE k = 2
> InvalidQueryException
SELECT da FROM t WHERE k = 2
> da date
> 1970-01-02
UPDATE t SET de = 1 WHERE k = 2
SELECT de FROM t WHERE k = 2
> de decimal
> 1
UPDATE t SET de = 1e-40 WHERE k = 2
SELECT de FROM t WHERE k = 2
> de decimal
> 1E-40
UPDATE t SET de = 123456789012345678901234567890123456789.000 WHERE k = 2
SELECT de FROM t WHERE k = 2
> de decimal
> 123456789012345678901234567890123456789.000
UPDATE t SET de = NaN WHERE k = 2
> InvalidQueryException
SELECT de FROM t WHERE k = 2
> de decimal
> 123456789012345678901234567890123456789.000
UPDATE t SET de = -0.0 WHERE k = 2
SELECT de FROM t WHERE k = 2
> de decimal
> 0.0
UPDATE t SET do = 1 WHERE k = 2
SELECT do FROM t WHERE k = 2
> do double
> 1.0
UPDATE t SET do = NaN WHERE k = 2
SELECT do FROM t WHERE k = 2
> do double
> NaN
UPDATE t SET do = -Infinity WHERE k = 2
SELECT do FROM t WHERE k = 2
> do double
> -Infinity
UPDATE t SET do = -0.0 WHERE k = 2
SELECT do FROM t WHERE k = 2
> do double
> -0.0
UPDATE t SET do = 1. WHERE k = 2
SELECT do FROM t WHERE k = 2
> do double
> 1.0
UPDATE t SET do = 1e400 WHERE k = 2
> SyntaxError
SELECT do FROM t WHERE k = 2
> do double
> 1.0
UPDATE t SET do = '1.0' WHERE k = 2
> InvalidQueryException
SELECT do FROM t WHERE k = 2
> do double
> 1.0
UPDATE t SET du = -1d WHERE k = 2
SELECT du FROM t WHERE k = 2
> du duration
> -1d
UPDATE t SET du = 2w WHERE k = 2
SELECT du FROM t WHERE k = 2
> du duration
> 14d
UPDATE t SET du = P1Y2M3DT4H5M6S WHERE k = 2
SELECT du FROM t WHERE k = 2
> du duration
> 1y2mo3d4h5m6s
UPDATE t SET du = P2W WHERE k = 2
SELECT du FROM t WHERE k = 2
> du duration
> 14d
UPDATE t SET du = P0001-02-03T04:05:06 WHERE k = 2
SELECT du FROM t WHERE k = 2
> du duration
> 1y2mo3d4h5m6s
UPDATE t SET du = 1h1d WHERE k = 2
> InvalidQueryException
SELECT du FROM t WHERE k = 2
> du duration
> 1y2mo3d4h5m6s
UPDATE t SET du = 1 WHERE k = 2
> InvalidQueryException
SELECT du FROM t WHERE k = 2
> du duration
> 1y2mo3d4h5m6s
UPDATE t SET du = '1h30m' WHERE k = 2
> InvalidQueryException
SELECT du FROM t WHERE k = 2
> du duration
> 1y2mo3d4h5m6s
UPDATE t SET du = 90M WHERE k = 2
SELECT du FROM t WHERE k = 2
> du duration
> 1h30m
UPDATE t SET du = 3000000000mo WHERE k = 2
> InvalidQueryException
SELECT du FROM t WHERE k = 2
> du duration
> 1h30m
UPDATE t SET f = 16777217 WHERE k = 2
SELECT f FROM t WHERE k = 2
> f float
> 1.6777216E7
UPDATE t SET f = 3.4028235e38 WHERE k = 2
SELECT f FROM t WHERE k = 2
> f float
> 3.4028235E38
UPDATE t SET f = 1e39 WHERE k = 2
SELECT f FROM t WHERE k = 2
> f float
> Infinity
UPDATE t SET ip = '::1' WHERE k = 2
SELECT ip FROM t WHERE k = 2
> ip inet
> /0:0:0:0:0:0:0:1
UPDATE t SET ip = '2001:db8::ff00:42:8329' WHERE k = 2
SELECT ip FROM t WHERE k = 2
> ip inet
> /2001:db8:0:0:0:ff00:42:8329
UPDATE t SET ip = '1.2.3.4.5' WHERE k = 2
> InvalidQueryException
SELECT ip FROM t WHERE k = 2
> ip inet
> /2001:db8:0:0:0:ff00:42:8329
UPDATE t SET ip = 1 WHERE k = 2
> InvalidQueryException
SELECT ip FROM t WHERE k = 2
> ip inet
> /2001:db8:0:0:0:ff00:42:8329
UPDATE t SET i = 2147483648 WHERE k = 2
> InvalidQueryException
SELECT i FROM t WHERE k = 2
> i int
> null
UPDATE t SET i = -0 WHERE k = 2
SELECT i FROM t WHERE k = 2
> i int
> 0
UPDATE t SET i = 007 WHERE k = 2
SELECT i FROM t WHERE k = 2
> i int
> 7
UPDATE t SET i = 1 + 2 * 3 WHERE k = 2
SELECT i FROM t WHERE k = 2
> i int
> 7
UPDATE t SET i = (int) 4 WHERE k = 2
SELECT i FROM t WHERE k = 2
> i int
> 4
UPDATE t SET i = (bigint) 4 WHERE k = 2
> InvalidQueryException
SELECT i FROM t WHERE k = 2
> i int
> 4
UPDATE t SET i = (5) WHERE k = 2
SELECT i FROM t WHERE k = 2
> i int
> 5
UPDATE t SET i = -(1 + 1) WHERE k = 2
SELECT i FROM t WHERE k = 2
> i int
> -2
UPDATE t SET si = 32768 WHERE k = 2
> InvalidQueryException
SELECT si FROM t WHERE k = 2
> si smallint
> null
UPDATE t SET si = 1 + 1 WHERE k = 2
SELECT si FROM t WHERE k = 2
> si smallint
> 2
UPDATE t SET ty = 128 WHERE k = 2
> InvalidQueryException
SELECT ty FROM t WHERE k = 2
> ty tinyint
> null
UPDATE t SET ty = 127 WHERE k = 2
SELECT ty FROM t WHERE k = 2
> ty tinyint
> 127
UPDATE t SET ti = '08:12:54' WHERE k = 2
SELECT ti FROM t WHERE k = 2
> ti time
> 08:12:54
UPDATE t SET ti = '08:12:54.1' WHERE k = 2
SELECT ti FROM t WHERE k = 2
> ti time
> 08:12:54.100
UPDATE t SET ti = 1 WHERE k = 2
SELECT ti FROM t WHERE k = 2
> ti time
> 00:00:00.000000001
UPDATE t SET ti = '24:00:00' WHERE k = 2
> InvalidQueryException
SELECT ti FROM t WHERE k = 2
> ti time
> 00:00:00.000000001
UPDATE t SET ti = '08:12' WHERE k = 2
> InvalidQueryException
SELECT ti FROM t WHERE k = 2
> ti time
> 00:00:00.000000001
UPDATE t SET ti = 86400000000000 WHERE k = 2
> InvalidQueryException
SELECT ti FROM t WHERE k = 2
> ti time
> 00:00:00.000000001
UPDATE t SET ti = -1 WHERE k = 2
> InvalidQueryException
SELECT ti FROM t WHERE k = 2
> ti time
> 00:00:00.000000001
UPDATE t SET ts = 0 WHERE k = 2
SELECT ts FROM t WHERE k = 2
> ts timestamp
> 1970-01-01T00:00:00Z
UPDATE t SET ts = -1 WHERE k = 2
SELECT ts FROM t WHERE k = 2
> ts timestamp
> 1969-12-31T23:59:59.999Z
UPDATE t SET ts = '1299038700000' WHERE k = 2
SELECT ts FROM t WHERE k = 2
> ts timestamp
> 2011-03-02T04:05:00Z
UPDATE t SET ts = '2011-02-03' WHERE k = 2
SELECT ts FROM t WHERE k = 2
> ts timestamp
> 2011-02-03T00:00:00Z
UPDATE t SET ts = '2011-02-03+0200' WHERE k = 2
SELECT ts FROM t WHERE k = 2
> ts timestamp
> 2011-02-02T22:00:00Z
UPDATE t SET ts = '2011-02-03 04:05' WHERE k = 2
SELECT ts FROM t WHERE k = 2
> ts timestamp
> 2011-02-03T04:05:00Z
UPDATE t SET ts = '2011-02-03 04:05:06 UTC' WHERE k = 2
SELECT ts FROM t WHERE k = 2
> ts timestamp
> 2011-02-03T04:05:06Z
UPDATE t SET ts = '2011-02-03T04:05:06.7Z' WHERE k = 2
SELECT ts FROM t WHERE k = 2
> ts timestamp
> 2011-02-03T04:05:06.700Z
UPDATE t SET ts = '2011-02-03 04:05:06-08:00' WHERE k = 2
SELECT ts FROM t WHERE k = 2
> ts timestamp
> 2011-02-03T12:05:06Z
UPDATE t SET ts = '2011-02-03 04:05+01' WHERE k = 2
SELECT ts FROM t WHERE k = 2
> ts timestamp
> 2011-02-03T03:05:00Z
UPDATE t SET ts = '2011-13-03' WHERE k = 2
> InvalidQueryException
SELECT ts FROM t WHERE k = 2
> ts timestamp
> 2011-02-03T03:05:00Z
UPDATE t SET ts = 'yesterday' WHERE k = 2
> InvalidQueryException
SELECT ts FROM t WHERE k = 2
> ts timestamp
> 2011-02-03T03:05:00Z
UPDATE t SET ts = 1.5 WHERE k = 2
> InvalidQueryException
SELECT ts FROM t WHERE k = 2
> ts timestamp
> 2011-02-03T03:05:00Z
UPDATE t SET ts = '' WHERE k = 2
SELECT ts FROM t WHERE k = 2
> ts timestamp
> empty
UPDATE t SET tu = 123e4567-e89b-42d3-a456-426614174000 WHERE k = 2
> InvalidQueryException
SELECT tu FROM t WHERE k = 2
> tu timeuuid
> null
UPDATE t SET tu = '50554d6e-29bb-11e5-b345-feff819cdc9f' WHERE k = 2
> InvalidQueryException
SELECT tu FROM t WHERE k = 2
> tu timeuuid
> null
UPDATE t SET u = 50554D6E-29BB-11E5-B345-FEFF819CDC9F WHERE k = 2
SELECT u FROM t WHERE k = 2
> u uuid
> 50554d6e-29bb-11e5-b345-feff819cdc9f
UPDATE t SET u = '123e4567-e89b-42d3-a456-426614174000' WHERE k = 2
> InvalidQueryException
SELECT u FROM t WHERE k = 2
> u uuid
> 50554d6e-29bb-11e5-b345-feff819cdc9f
UPDATE t SET vi = 0 WHERE k = 2
SELECT vi FROM t WHERE k = 2
> vi varint
> 0
UPDATE t SET vi = 9223372036854775808 WHERE k = 2
SELECT vi FROM t WHERE k = 2
> vi varint
> 9223372036854775808
UPDATE t SET vi = 1.5 WHERE k = 2
> InvalidQueryException
SELECT vi FROM t WHERE k = 2
> vi varint
> 9223372036854775808

-- Vectors.
CREATE TABLE vectors (k int PRIMARY KEY, f vector<float, 3>, s vector<text, 2>, n vector<smallint, 2>)
INSERT INTO vectors (k, f, s) VALUES (1, [1, 2.5, -3], ['a', 'bc'])
INSERT INTO vectors (k, f) VALUES (2, [1, 2])
> InvalidQueryException
INSERT INTO vectors (k, f) VALUES (2, [1, 2, null])
> InvalidQueryException
INSERT INTO vectors (k, f, n) VALUES (2, [0, 1, 0], [1, 2])
INSERT INTO vectors JSON '{"k": 3, "f": [3, 2, 1]}'
SELECT k, f, s FROM vectors
> k int | f vector<float, 3> | s vector<text, 2>
> 1 | [1.0, 2.5, -3.0] | ['a', 'bc']
> 2 | [0.0, 1.0, 0.0] | null
> 3 | [3.0, 2.0, 1.0] | null
SELECT JSON * FROM vectors
> [json] text
> '{"k": 1, "f": [1.0, 2.5, -3.0], "n": null, "s": ["a", "bc"]}'
> '{"k": 2, "f": [0.0, 1.0, 0.0], "n": [1, 2], "s": null}'
> '{"k": 3, "f": [3.0, 2.0, 1.0], "n": null, "s": null}'
SELECT k, similarity_cosine(f, [1, 1, 1]), similarity_euclidean(f, [1, 1, 1]), similarity_dot_product(f, [1, 1, 1]) FROM vectors
> k int | system.similarity_cosine(f, [1, 1, 1]) float | system.similarity_euclidean(f, [1, 1, 1]) float | system.similarity_dot_product(f, [1, 1, 1]) float
> 1 | 0.53580576 | 0.051948052 | 0.75
> 2 | 0.7886751 | 0.33333334 | 1.0
> 3 | 0.96291006 | 0.16666667 | 3.5
SELECT k FROM vectors WHERE f = [0, 1, 0] ALLOW FILTERING
> k int
> 2
SELECT k FROM vectors ORDER BY f ANN OF [1, 1, 1] LIMIT 2
> InvalidQueryException
CREATE TABLE bad (k int PRIMARY KEY, f vector<float, 0>)
> InvalidQueryException
CREATE TABLE near (k int PRIMARY KEY, f vector<float, 2>)
CREATE INDEX ON near (f) USING 'sai' WITH OPTIONS = {'similarity_function': 'euclidean'}
INSERT INTO near (k, f) VALUES (1, [0, 0])
INSERT INTO near (k, f) VALUES (2, [5, 5])
INSERT INTO near (k, f) VALUES (3, [2, 2])
INSERT INTO near (k) VALUES (4)
SELECT k FROM near ORDER BY f ANN OF [4, 4] LIMIT 2
> k int
> 2
> 3
SELECT k FROM near ORDER BY f ANN OF [4, 4]
> InvalidQueryException
SELECT k FROM near ORDER BY f ANN OF [4, 4] DESC LIMIT 2
> InvalidQueryException
