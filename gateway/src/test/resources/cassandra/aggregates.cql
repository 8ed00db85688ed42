CREATE TABLE t (p int, a int, b int, n int, d double, e decimal, y tinyint, v text, s int STATIC, PRIMARY KEY (p, a, b))
SELECT count(*), count(n), sum(n), avg(n), min(n), max(v), sum(e), avg(e), avg(d), p FROM t
> count bigint | system.count(n) bigint | system.sum(n) int | system.avg(n) int | system.min(n) int | system.max(v) text | system.sum(e) decimal | system.avg(e) decimal | system.avg(d) double | p int
> 0 | 0 | 0 | 0 | null | null | 0 | 0 | 0.0 | null
SELECT p, count(*) FROM t GROUP BY p
> p int | count bigint
BEGIN BATCH INSERT INTO t (p, a, b, n, d, e, y, v) VALUES (1, 1, 1, 1, 0.1, 1.5, 100, 'x') INSERT INTO t (p, a, b, n, d, e, y, v) VALUES (1, 1, 2, 2, 0.2, 2.25, 100, 'y') INSERT INTO t (p, a, b, d, e) VALUES (1, 2, 1, 0.3, 4) APPLY BATCH
BEGIN BATCH INSERT INTO t (p, a, b, n, s) VALUES (2, 1, 1, 2147483647, 5) INSERT INTO t (p, a, b, n) VALUES (2, 3, 1, 2147483647) INSERT INTO t (p, s) VALUES (3, 6) APPLY BATCH
SELECT count(*), count(1), count(n), count(s), sum(n), avg(n), min(n), max(n), sum(s) FROM t
> count bigint | count bigint | system.count(n) bigint | system.count(s) bigint | system.sum(n) int | system.avg(n) int | system.min(n) int | system.max(n) int | system.sum(s) int
> 6 | 6 | 4 | 3 | 1 | 1073741824 | 1 | 2147483647 | 16
SELECT sum(d), avg(d), sum(e), avg(e), sum(y), avg(y), min(v), max(v) FROM t WHERE p = 1
> system.sum(d) double | system.avg(d) double | system.sum(e) decimal | system.avg(e) decimal | system.sum(y) tinyint | system.avg(y) tinyint | system.min(v) text | system.max(v) text
> 0.6 | 0.19999999999999998 | 7.75 | 2.59 | -56 | 100 | 'x' | 'y'
SELECT sum(cast(y AS int)), avg(cast(n AS double)), max(n) - min(n), sum(n * 2) FROM t WHERE p = 1
> system.sum(cast(y as int)) int | system.avg(cast(n as double)) double | system.max(n) - system.min(n) int | system.sum(n * 2) int
> 200 | 1.5 | 1 | 6
SELECT count(*) AS total, a, b FROM t WHERE p = 1 ORDER BY a DESC
> total bigint | a int | b int
> 3 | 2 | 1
SELECT count(*) FROM t LIMIT 1
> count bigint
> 6
SELECT count(*) FROM t PER PARTITION LIMIT 1
> InvalidQueryException
SELECT count(*) FROM t WHERE p = 9
> count bigint
> 0
SELECT JSON count(*), max(v) FROM t
> [json] text
> '{"count": 6, "system.max(v)": "y"}'
SELECT sum(v) FROM t
> InvalidQueryException
SELECT max(max(n)) FROM t
> InvalidQueryException
SELECT sum(*) FROM t
> SyntaxError
SELECT * FROM t WHERE p = max(1)
> InvalidQueryException
SELECT p, a, count(*), max(n) FROM t GROUP BY p
> p int | a int | count bigint | system.max(n) int
> 1 | 1 | 3 | 2
> 2 | 1 | 2 | 2147483647
> 3 | null | 1 | null
SELECT p, a, count(*), max(n) FROM t GROUP BY p, a
> p int | a int | count bigint | system.max(n) int
> 1 | 1 | 2 | 2
> 1 | 2 | 1 | null
> 2 | 1 | 1 | 2147483647
> 2 | 3 | 1 | 2147483647
> 3 | null | 1 | null
SELECT p, a, count(*), max(n) FROM t GROUP BY p, a, b
> p int | a int | count bigint | system.max(n) int
> 1 | 1 | 1 | 1
> 1 | 1 | 1 | 2
> 1 | 2 | 1 | null
> 2 | 1 | 1 | 2147483647
> 2 | 3 | 1 | 2147483647
> 3 | null | 1 | null
SELECT p, a, count(*), max(n) FROM t GROUP BY p, a LIMIT 3
> p int | a int | count bigint | system.max(n) int
> 1 | 1 | 2 | 2
> 1 | 2 | 1 | null
> 2 | 1 | 1 | 2147483647
SELECT p, a, count(*), max(n) FROM t GROUP BY p, a PER PARTITION LIMIT 1
> p int | a int | count bigint | system.max(n) int
> 1 | 1 | 2 | 2
> 2 | 1 | 1 | 2147483647
> 3 | null | 1 | null
SELECT p, a, count(*), max(n) FROM t GROUP BY p, a PER PARTITION LIMIT 1 LIMIT 2
> p int | a int | count bigint | system.max(n) int
> 1 | 1 | 2 | 2
> 2 | 1 | 1 | 2147483647
SELECT p, a, count(*), max(n) FROM t WHERE p = 1 GROUP BY a
> p int | a int | count bigint | system.max(n) int
> 1 | 1 | 2 | 2
> 1 | 2 | 1 | null
SELECT p, a, count(*), max(n) FROM t WHERE p = 1 AND a = 1 GROUP BY b
> p int | a int | count bigint | system.max(n) int
> 1 | 1 | 1 | 1
> 1 | 1 | 1 | 2
SELECT p, a, count(*), max(n) FROM t WHERE p = 1 GROUP BY a ORDER BY a DESC
> p int | a int | count bigint | system.max(n) int
> 1 | 2 | 1 | null
> 1 | 1 | 2 | 2
SELECT p, a, count(*), max(n) FROM t WHERE p IN (2, 1) GROUP BY p, a ORDER BY a
> p int | a int | count bigint | system.max(n) int
> 1 | 1 | 2 | 2
> 2 | 1 | 1 | 2147483647
> 1 | 2 | 1 | null
> 2 | 3 | 1 | 2147483647
> in pages:
> InvalidQueryException
SELECT p, a, count(*), max(n) FROM t WHERE n > 1 GROUP BY p ALLOW FILTERING
> p int | a int | count bigint | system.max(n) int
> 1 | 1 | 1 | 2
> 2 | 1 | 2 | 2147483647
SELECT p, a, count(*), max(n) FROM t WHERE p = 9 GROUP BY p
> p int | a int | count bigint | system.max(n) int
SELECT p, a, count(*), max(n) FROM t GROUP BY a
> InvalidQueryException
SELECT p, a, count(*), max(n) FROM t GROUP BY p, b
> InvalidQueryException
SELECT p, a, count(*), max(n) FROM t GROUP BY a, p
> InvalidQueryException
SELECT p, a, count(*), max(n) FROM t GROUP BY p, n
> InvalidQueryException
SELECT p, a, count(*), max(n) FROM t GROUP BY p, p
> InvalidQueryException
SELECT p, a, count(*), max(n) FROM t WHERE p IN (1, 2) GROUP BY a
> InvalidQueryException
SELECT p, a, b FROM t GROUP BY p
> p int | a int | b int
> 1 | 1 | 1
> 2 | 1 | 1
> 3 | null | null
SELECT DISTINCT p, count(s) FROM t GROUP BY p
> p int | system.count(s) bigint
> 1 | 0
> 2 | 1
> 3 | 1
SELECT DISTINCT p FROM t GROUP BY p, a
> InvalidQueryException
CREATE TABLE series (p int, q int, at timestamp, n int, PRIMARY KEY ((p, q), at))
BEGIN BATCH INSERT INTO series (p, q, at, n) VALUES (1, 1, '2020-01-01 10:05', 1) INSERT INTO series (p, q, at, n) VALUES (1, 1, '2020-01-01 10:55', 2) INSERT INTO series (p, q, at, n) VALUES (1, 1, '2020-03-01 11:00', 4) APPLY BATCH
SELECT floor(at, 1h), sum(n) FROM series GROUP BY p, q, floor(at, 1h)
> system.floor(at, 1h) timestamp | system.sum(n) int
> 2020-01-01T10:00:00Z | 3
> 2020-03-01T11:00:00Z | 4
SELECT floor(at, 2mo, '2019-12-15'), sum(n) FROM series WHERE p = 1 AND q = 1 GROUP BY floor(at, 2mo, '2019-12-15')
> system.floor(at, 2mo, '2019-12-15') timestamp | system.sum(n) int
> 2019-12-15T00:00:00Z | 3
> 2020-02-15T00:00:00Z | 4
SELECT sum(n) FROM series GROUP BY p
> InvalidQueryException
SELECT sum(n) FROM series GROUP BY p, q, to_date(at)
> system.sum(n) int
> 3
> 4
