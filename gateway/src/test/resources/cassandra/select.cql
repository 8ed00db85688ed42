CREATE TABLE t (p int, a int, b int, v text, n int, PRIMARY KEY (p, a, b)) WITH CLUSTERING ORDER BY (a ASC, b DESC)
BEGIN BATCH INSERT INTO t (p, a, b, v, n) VALUES (1, 1, 1, 'x', 1) INSERT INTO t (p, a, b, v, n) VALUES (1, 1, 2, 'y', 2) INSERT INTO t (p, a, b, v) VALUES (1, 2, 1, 'x') INSERT INTO t (p, a, b, n) VALUES (1, 2, 2, 4) INSERT INTO t (p, a, b, v, n) VALUES (1, 3, 1, 'z', 5) APPLY BATCH
BEGIN BATCH INSERT INTO t (p, a, b, v, n) VALUES (2, 1, 3, 'x', 6) INSERT INTO t (p, a, b, v, n) VALUES (2, 4, 1, 'y', 7) INSERT INTO t (p, a, b, v, n) VALUES (3, 0, 0, 'z', 8) APPLY BATCH
SELECT p, a, b FROM t WHERE p = 1 AND a > 1
> p int | a int | b int
> 1 | 2 | 2
> 1 | 2 | 1
> 1 | 3 | 1
SELECT p, a, b FROM t WHERE p = 1 AND a >= 1 AND a < 3
> p int | a int | b int
> 1 | 1 | 2
> 1 | 1 | 1
> 1 | 2 | 2
> 1 | 2 | 1
SELECT p, a, b FROM t WHERE p = 1 AND a > 2 AND a < 2
> p int | a int | b int
SELECT p, a, b FROM t WHERE p = 1 AND a = 1 AND b > 1
> p int | a int | b int
> 1 | 1 | 2
SELECT p, a, b FROM t WHERE p = 1 AND a IN (2, 1) AND b <= 1
> p int | a int | b int
> 1 | 1 | 1
> 1 | 2 | 1
SELECT p, a, b FROM t WHERE p = 1 AND a IN ()
> p int | a int | b int
SELECT p, a, b FROM t WHERE p = 1 AND a = 2 AND b IN (1, 2)
> p int | a int | b int
> 1 | 2 | 2
> 1 | 2 | 1
SELECT p, a, b FROM t WHERE p = 1 AND (a, b) > (1, 1)
> p int | a int | b int
> 1 | 1 | 2
> 1 | 2 | 2
> 1 | 2 | 1
> 1 | 3 | 1
SELECT p, a, b FROM t WHERE p = 1 AND (a, b) <= (2, 1)
> p int | a int | b int
> 1 | 1 | 2
> 1 | 1 | 1
> 1 | 2 | 1
SELECT p, a, b FROM t WHERE p = 1 AND (a, b) >= (1, 2) AND (a, b) < (3, 1)
> p int | a int | b int
> 1 | 1 | 2
> 1 | 2 | 2
> 1 | 2 | 1
SELECT p, a, b FROM t WHERE p = 1 AND (a) > (1) AND (a, b) < (2, 2)
> p int | a int | b int
> 1 | 2 | 1
SELECT p, a, b FROM t WHERE p = 1 AND a > 1 AND (a, b) < (2, 2)
> p int | a int | b int
> 1 | 2 | 1
SELECT p, a, b FROM t WHERE p = 1 AND (a, b) = (2, 1)
> p int | a int | b int
> 1 | 2 | 1
SELECT p, a, b FROM t WHERE p = 1 AND (a, b) IN ((2, 1), (1, 2), (9, 9))
> p int | a int | b int
> 1 | 1 | 2
> 1 | 2 | 1
SELECT p, a, b FROM t WHERE p = 1 AND a = 1 AND (b) > (1)
> p int | a int | b int
> 1 | 1 | 2
SELECT p, a, b FROM t WHERE p = 1 AND (a) IN ((1), (3))
> p int | a int | b int
> 1 | 1 | 2
> 1 | 1 | 1
> 1 | 3 | 1
SELECT p, a, b FROM t WHERE p = 1 AND (a = 1)
> p int | a int | b int
> 1 | 1 | 2
> 1 | 1 | 1
SELECT p, a, b FROM t WHERE p = 1 AND b = 1
> InvalidQueryException
SELECT p, a, b FROM t WHERE p = 1 AND b = 1 ALLOW FILTERING
> p int | a int | b int
> 1 | 1 | 1
> 1 | 2 | 1
> 1 | 3 | 1
SELECT p, a, b FROM t WHERE p = 1 AND a > 1 AND b = 1
> InvalidQueryException
SELECT p, a, b FROM t WHERE p = 1 AND a > 1 AND b = 1 ALLOW FILTERING
> p int | a int | b int
> 1 | 2 | 1
> 1 | 3 | 1
SELECT p, a, b FROM t WHERE p = 1 AND b = 1 AND a > 1
> InvalidQueryException
SELECT p, a, b FROM t WHERE p = 1 AND b IN (2, 5) ALLOW FILTERING
> p int | a int | b int
> 1 | 1 | 2
> 1 | 2 | 2
SELECT p, a, b FROM t WHERE p = 1 AND (b) > (1) ALLOW FILTERING
> InvalidQueryException
SELECT p, a, b FROM t WHERE p = 1 AND (b) = (1) ALLOW FILTERING
> p int | a int | b int
> 1 | 1 | 1
> 1 | 2 | 1
> 1 | 3 | 1
SELECT p, a, b FROM t WHERE p = 1 AND (b, a) > (1, 1)
> InvalidQueryException
SELECT p, a, b FROM t WHERE p = 1 AND (a, v) > (1, 'x')
> InvalidQueryException
SELECT p, a, b FROM t WHERE p = 1 AND (a, a) > (1, 1)
> InvalidQueryException
SELECT p, a, b FROM t WHERE p = 1 AND (a, b) > (1)
> InvalidQueryException
SELECT p, a, b FROM t WHERE p = 1 AND (a, b) > (1, null)
> InvalidQueryException
SELECT p, a, b FROM t WHERE p = 1 AND (a, b) = 1
> SyntaxError
SELECT p, a, b FROM t WHERE p = 1 AND a = 1 AND a = 1
> InvalidQueryException
SELECT p, a, b FROM t WHERE p = 1 AND a > 1 AND a >= 2
> InvalidQueryException
SELECT p, a, b FROM t WHERE p = 1 AND a = 1 AND a > 0
> InvalidQueryException
SELECT p, a, b FROM t WHERE p = 1 AND (a, b) > (1, 1) AND b < 2
> InvalidQueryException
SELECT p, a, b FROM t WHERE p = 1 AND a != 1
> InvalidQueryException
SELECT p, a, b FROM t WHERE p = 1 AND a IS NOT NULL
> InvalidQueryException
SELECT p, a, b FROM t WHERE p = 1 AND a = null
> InvalidQueryException
SELECT p, a, b FROM t WHERE p = 1 AND a IN (1, null)
> InvalidQueryException
SELECT p, a, b FROM t WHERE p = 1 AND a = 'x'
> InvalidQueryException
SELECT p, a, b FROM t WHERE p = 1 AND v LIKE 'x%'
> InvalidQueryException
SELECT p, a, b FROM t WHERE p = 1 AND p = 2
> InvalidQueryException
SELECT p, a, b FROM t WHERE p = 1 AND missing = 1
> InvalidQueryException
SELECT p, a, b FROM t WHERE p = 1 AND a = b
> SyntaxError
SELECT p, a, b FROM t WHERE p = 1 AND v = 'x'
> InvalidQueryException
SELECT p, a, b FROM t WHERE p = 1 AND v = 'x' ALLOW FILTERING
> p int | a int | b int
> 1 | 1 | 1
> 1 | 2 | 1
SELECT p, a, b FROM t WHERE p = 1 AND n > 1 AND n <= 4 ALLOW FILTERING
> p int | a int | b int
> 1 | 1 | 2
> 1 | 2 | 2
SELECT p, a, b FROM t WHERE p = 1 AND v IN ('x', 'z') ALLOW FILTERING
> p int | a int | b int
> 1 | 1 | 1
> 1 | 2 | 1
> 1 | 3 | 1
SELECT p, a, b FROM t WHERE p = 1 AND v = null ALLOW FILTERING
> InvalidQueryException
SELECT p, a, b FROM t WHERE p = 1 AND a = 1 AND b = 1 AND v = 'x'
> InvalidQueryException
SELECT p, a, b FROM t WHERE a = 1
> InvalidQueryException
SELECT p, a, b FROM t WHERE a = 1 ALLOW FILTERING
> p int | a int | b int
> 1 | 1 | 2
> 1 | 1 | 1
> 2 | 1 | 3
SELECT p, a, b FROM t WHERE p > 1
> InvalidQueryException
SELECT p, a, b FROM t WHERE p > 1 ALLOW FILTERING
> p int | a int | b int
> 2 | 1 | 3
> 2 | 4 | 1
> 3 | 0 | 0
SELECT p, a, b FROM t WHERE (a, b) > (2, 1) ALLOW FILTERING
> p int | a int | b int
> 1 | 2 | 2
> 1 | 3 | 1
> 2 | 4 | 1
SELECT p, a, b FROM t WHERE p = 1 OR p = 2
> SyntaxError
SELECT p, a, b FROM t WHERE (p, a) = (1, 1)
> InvalidQueryException
SELECT p, a, b FROM t WHERE token(p) > 0 AND a = 1
> InvalidQueryException
SELECT p, a, b FROM t WHERE p = 1 ORDER BY a DESC
> p int | a int | b int
> 1 | 3 | 1
> 1 | 2 | 1
> 1 | 2 | 2
> 1 | 1 | 1
> 1 | 1 | 2
SELECT p, a, b FROM t WHERE p = 1 ORDER BY a ASC, b DESC
> p int | a int | b int
> 1 | 1 | 2
> 1 | 1 | 1
> 1 | 2 | 2
> 1 | 2 | 1
> 1 | 3 | 1
SELECT p, a, b FROM t WHERE p = 1 ORDER BY a DESC, b ASC
> p int | a int | b int
> 1 | 3 | 1
> 1 | 2 | 1
> 1 | 2 | 2
> 1 | 1 | 1
> 1 | 1 | 2
SELECT p, a, b FROM t WHERE p = 1 ORDER BY a, b
> InvalidQueryException
SELECT p, a, b FROM t WHERE p = 1 ORDER BY b
> InvalidQueryException
SELECT p, a, b FROM t WHERE p = 1 AND a = 1 ORDER BY b
> p int | a int | b int
> 1 | 1 | 1
> 1 | 1 | 2
SELECT p, a, b FROM t WHERE p = 1 AND (a, b) IN ((1, 2)) ORDER BY b
> p int | a int | b int
> 1 | 1 | 2
SELECT p, a, b FROM t WHERE p = 1 ORDER BY v
> InvalidQueryException
SELECT p, a, b FROM t WHERE p = 1 ORDER BY p
> InvalidQueryException
SELECT p, a, b FROM t WHERE p = 1 ORDER BY b, a
> InvalidQueryException
SELECT p, a, b FROM t WHERE p IN (1, 2) ORDER BY a DESC, b ASC
> p int | a int | b int
> 2 | 4 | 1
> 1 | 3 | 1
> 1 | 2 | 1
> 1 | 2 | 2
> 1 | 1 | 1
> 1 | 1 | 2
> 2 | 1 | 3
> in pages:
> InvalidQueryException
SELECT p, a, b FROM t WHERE p IN (1, 2) ORDER BY a LIMIT 3
> p int | a int | b int
> 1 | 1 | 2
> 1 | 1 | 1
> 2 | 1 | 3
> in pages:
> InvalidQueryException
SELECT p, a, b FROM t WHERE p IN (1) ORDER BY a DESC LIMIT 2
> p int | a int | b int
> 1 | 3 | 1
> 1 | 2 | 1
SELECT p, a, b FROM t WHERE p IN (1, 2) ORDER BY a DESC PER PARTITION LIMIT 1
> p int | a int | b int
> 2 | 4 | 1
> 1 | 3 | 1
> in pages:
> InvalidQueryException
SELECT * FROM t ORDER BY a
> InvalidQueryException
SELECT * FROM t LIMIT 3
> p int | a int | b int | n int | v text
> 1 | 1 | 2 | 2 | 'y'
> 1 | 1 | 1 | 1 | 'x'
> 1 | 2 | 2 | 4 | null
SELECT * FROM t LIMIT 0
> InvalidQueryException
SELECT * FROM t LIMIT -1
> InvalidQueryException
SELECT * FROM t LIMIT 3000000000
> InvalidQueryException
SELECT * FROM t PER PARTITION LIMIT 2
> p int | a int | b int | n int | v text
> 1 | 1 | 2 | 2 | 'y'
> 1 | 1 | 1 | 1 | 'x'
> 2 | 1 | 3 | 6 | 'x'
> 2 | 4 | 1 | 7 | 'y'
> 3 | 0 | 0 | 8 | 'z'
SELECT * FROM t PER PARTITION LIMIT 2 LIMIT 3
> p int | a int | b int | n int | v text
> 1 | 1 | 2 | 2 | 'y'
> 1 | 1 | 1 | 1 | 'x'
> 2 | 1 | 3 | 6 | 'x'
SELECT * FROM t PER PARTITION LIMIT 0
> InvalidQueryException
SELECT * FROM t WHERE v = 'x' PER PARTITION LIMIT 1 ALLOW FILTERING
> p int | a int | b int | n int | v text
> 1 | 1 | 1 | 1 | 'x'
> 2 | 1 | 3 | 6 | 'x'
SELECT DISTINCT p FROM t
> p int
> 1
> 2
> 3
SELECT DISTINCT p FROM t LIMIT 2
> p int
> 1
> 2
SELECT DISTINCT token(p), p FROM t WHERE p IN (3, 1, 9)
> system.token(p) bigint | p int
> -4069959284402364209 | 1
> 9010454139840013625 | 3
SELECT DISTINCT a FROM t
> InvalidQueryException
SELECT DISTINCT * FROM t
> InvalidQueryException
SELECT DISTINCT p FROM t WHERE a = 1 ALLOW FILTERING
> InvalidQueryException
SELECT DISTINCT p FROM t PER PARTITION LIMIT 1
> InvalidQueryException
SELECT DISTINCT count(p) FROM t
> system.count(p) bigint
> 3
SELECT v AS "Value", n AS v, n, n FROM t WHERE p = 3
> Value text | v int | n int | n int
> 'z' | 8 | 8 | 8
SELECT v AS w FROM t WHERE w = 'x' ALLOW FILTERING
> InvalidQueryException
SELECT JSON v AS "Value", n + 1, ttl(n) FROM t WHERE p = 3
> [json] text
> '{"\"Value\"": "z", "n + 1": 9, "ttl(n)": null}'
SELECT missing FROM t
> InvalidQueryException
SELECT * FROM missing
> InvalidQueryException
SELECT * FROM missing.t
> InvalidQueryException
SELECT 1 FROM t
> InvalidQueryException
SELECT (int) 1, (text) 'a' AS letter FROM t WHERE p = 3
> (int)1 int | letter text
> 1 | 'a'
