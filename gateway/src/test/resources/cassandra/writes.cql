CREATE TABLE t (p int, c int, v text, w int, s int STATIC, m map<int, int>, PRIMARY KEY (p, c))

-- INSERT keeps a row alive; UPDATE does not.
INSERT INTO t (p, c, v) VALUES (1, 1, 'a')
UPDATE t SET v = 'b' WHERE p = 1 AND c = 2
DELETE v FROM t WHERE p = 1 AND c IN (1, 2)
SELECT * FROM t WHERE p = 1
> p int | c int | s int | m map<int, int> | v text | w int
> 1 | 1 | null | null | null | null

-- The later write wins; at a tie a deletion, then a write that expires, then the greater value.
INSERT INTO t (p, c, v, w) VALUES (2, 1, 'b', -1) USING TIMESTAMP 10
INSERT INTO t (p, c, v, w) VALUES (2, 1, 'z', 9) USING TIMESTAMP 9
UPDATE t USING TIMESTAMP 10 SET v = 'a', w = 5 WHERE p = 2 AND c = 1
SELECT v, w, writetime(v), ttl(v) FROM t WHERE p = 2
> v text | w int | writetime(v) bigint | ttl(v) int
> 'b' | -1 | 10 | null
UPDATE t USING TIMESTAMP 10 AND TTL 100900 SET v = 'A' WHERE p = 2 AND c = 1
SELECT v, ttl(v) / 1000 FROM t WHERE p = 2
> v text | ttl(v) / 1000 int
> 'A' | 100
DELETE w FROM t USING TIMESTAMP 10 WHERE p = 2 AND c = 1
UPDATE t USING TIMESTAMP 10 SET w = -1 WHERE p = 2 AND c = 1
SELECT w, writetime(w) FROM t WHERE p = 2
> w int | writetime(w) bigint
> null | null

-- A deletion hides older writes that arrive after it, and spares newer ones.
DELETE FROM t USING TIMESTAMP 20 WHERE p = 3 AND c = 1
DELETE FROM t USING TIMESTAMP 20 WHERE p = 3 AND c > 5 AND c <= 7
INSERT INTO t (p, c) VALUES (3, 1) USING TIMESTAMP 20
UPDATE t USING TIMESTAMP 19 SET w = 1 WHERE p = 3 AND c IN (1, 5, 6, 7, 8)
UPDATE t USING TIMESTAMP 30 SET v = 'new', s = 1 WHERE p = 3 AND c = 7
SELECT * FROM t WHERE p = 3
> p int | c int | s int | m map<int, int> | v text | w int
> 3 | 5 | 1 | null | null | 1
> 3 | 7 | 1 | null | 'new' | null
> 3 | 8 | 1 | null | null | 1
DELETE FROM t USING TIMESTAMP 25 WHERE p = 3
INSERT INTO t (p, c, s) VALUES (3, 9, 2) USING TIMESTAMP 25
SELECT * FROM t WHERE p = 3
> p int | c int | s int | m map<int, int> | v text | w int
> 3 | 7 | 1 | null | 'new' | null
INSERT INTO t (p, c, w) VALUES (4, 1, 1) USING TIMESTAMP -5
SELECT writetime(w) FROM t WHERE p = 4
> writetime(w) bigint
> -5

-- Each element has its own times.
UPDATE t USING TIMESTAMP 10 SET m = {1: 1, 2: 2} WHERE p = 5 AND c = 1
UPDATE t USING TIMESTAMP 9 SET m[3] = 3 WHERE p = 5 AND c = 1
UPDATE t USING TIMESTAMP 12 AND TTL 5900 SET m[4] = 4 WHERE p = 5 AND c = 1
DELETE m[5] FROM t USING TIMESTAMP 15 WHERE p = 5 AND c = 1
UPDATE t USING TIMESTAMP 14 SET m[5] = 5 WHERE p = 5 AND c = 1
SELECT m, writetime(m), maxwritetime(m), writetime(m[4]), writetime(m[2..]), ttl(m[1]) FROM t WHERE p = 5
> m map<int, int> | writetime(m) list<bigint> | maxwritetime(m) bigint | writetime(m[4]) bigint | writetime(m[2..]) list<bigint> | ttl(m[1]) int
> {1: 1, 2: 2, 4: 4} | [10, 10, 12] | 12 | 12 | [10, 12] | null
UPDATE t USING TIMESTAMP 12 SET m = {6: 6} WHERE p = 5 AND c = 1
SELECT m FROM t WHERE p = 5
> m map<int, int>
> {4: 4, 6: 6}

-- Static columns.
INSERT INTO t (p, s) VALUES (6, 1)
UPDATE t SET s = 2 WHERE p IN (7, 8)
SELECT p, c, s FROM t
> p int | c int | s int
> 5 | 1 | null
> 1 | 1 | null
> 8 | null | 2
> 2 | 1 | null
> 4 | 1 | null
> 7 | null | 2
> 6 | null | 1
> 3 | 7 | 1
SELECT * FROM t WHERE p = 6
> p int | c int | s int | m map<int, int> | v text | w int
> 6 | null | 1 | null | null | null
SELECT * FROM t WHERE p = 6 AND c > 0
> p int | c int | s int | m map<int, int> | v text | w int
SELECT DISTINCT p, s FROM t
> p int | s int
> 5 | null
> 1 | null
> 8 | 2
> 2 | null
> 4 | null
> 7 | 2
> 6 | 1
> 3 | 1
SELECT s FROM t WHERE p = 3 AND c = 7
> InvalidQueryException
SELECT p, c FROM t WHERE s = 2 ALLOW FILTERING
> p int | c int
> 8 | null
> 7 | null
SELECT DISTINCT p FROM t WHERE s = 1 ALLOW FILTERING
> p int
> 6
> 3
UPDATE t SET s = 3 WHERE p = 6 AND c = 1
> InvalidQueryException
UPDATE t SET s = 3, w = 1 WHERE p = 6
> InvalidQueryException
INSERT INTO t (p) VALUES (6)
> InvalidQueryException
INSERT INTO t (p, c, s) VALUES (6, 1, 4)
DELETE FROM t WHERE p = 6 AND c >= 0
SELECT * FROM t WHERE p = 6
> p int | c int | s int | m map<int, int> | v text | w int
> 6 | null | 4 | null | null | null
DELETE s FROM t WHERE p = 6 AND c = 1
> InvalidQueryException
DELETE s FROM t WHERE p = 6
DELETE FROM t WHERE p = 7
SELECT * FROM t WHERE p IN (6, 7, 8)
> p int | c int | s int | m map<int, int> | v text | w int
> 8 | null | 2 | null | null | null

-- Refusals.
INSERT INTO t (p, c, v) VALUES (1, 1)
> InvalidQueryException
INSERT INTO t (p, c, c) VALUES (1, 1, 1)
> InvalidQueryException
INSERT INTO t (p, c, missing) VALUES (1, 1, 1)
> InvalidQueryException
INSERT INTO t (p, c) VALUES (1, 1) USING TTL -1
> InvalidQueryException
INSERT INTO t (p, c) VALUES (1, 1) USING TTL 630720001
> InvalidQueryException
INSERT INTO t (p, c) VALUES (1, 1) USING TTL 1.5
> SyntaxError
INSERT INTO t (p, c) VALUES (1, ?)
> InvalidQueryException
UPDATE t SET c = 2 WHERE p = 1 AND c = 1
> InvalidQueryException
UPDATE t SET v = 'a', v = 'b' WHERE p = 1 AND c = 1
> SyntaxError
UPDATE t SET v = 'a' WHERE p = 1
> InvalidQueryException
UPDATE t SET v = 'a' WHERE p = 1 AND c > 1
> InvalidQueryException
UPDATE t SET v = 'a' WHERE c = 1
> InvalidQueryException
UPDATE t SET v = 'a' WHERE p = 1 AND c = 1 AND w = 1
> InvalidQueryException
UPDATE t SET v = 'a' WHERE token(p) = 1 AND c = 1
> InvalidQueryException
UPDATE t SET v = 'a'
> SyntaxError
UPDATE t SET v = 'a' WHERE p IN () AND c = 1
DELETE c FROM t WHERE p = 1 AND c = 1
> InvalidQueryException
DELETE v FROM t WHERE p = 1
> InvalidQueryException
DELETE v FROM t WHERE p = 1 AND c > 1
> InvalidQueryException
DELETE FROM t WHERE p > 1
> InvalidQueryException
DELETE FROM t USING TTL 1 WHERE p = 1
> SyntaxError
DELETE FROM t WHERE p = 1 AND v = 'a'
> InvalidQueryException
TRUNCATE t
SELECT * FROM t
> p int | c int | s int | m map<int, int> | v text | w int
INSERT INTO t (p, c) VALUES (3, 1) USING TIMESTAMP 1
SELECT p, c FROM t
> p int | c int
> 3 | 1
TRUNCATE TABLE missing
> InvalidQueryException

-- A default time to live.
CREATE TABLE brief (k int PRIMARY KEY, v int) WITH default_time_to_live = 7900
INSERT INTO brief (k, v) VALUES (1, 1)
INSERT INTO brief (k, v) VALUES (2, 2) USING TTL 0
SELECT k, ttl(v) / 1000 FROM brief
> k int | ttl(v) / 1000 int
> 1 | 7
> 2 | null
