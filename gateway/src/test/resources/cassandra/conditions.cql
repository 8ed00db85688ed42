CREATE TABLE t (p int, c int, v text, n int, l list<int>, m map<text, int>, s int STATIC, PRIMARY KEY (p, c))
UPDATE t SET v = 'a' WHERE p = 1 AND c = 1 IF EXISTS
> [applied] boolean
> false
UPDATE t SET v = 'a' WHERE p = 1 AND c = 1 IF v = 'b'
> [applied] boolean
> false
INSERT INTO t (p, c, v, n, l, m) VALUES (1, 1, 'a', 5, [1, 2], {'x': 1}) IF NOT EXISTS
> [applied] boolean
> true
INSERT INTO t (p, c, v) VALUES (1, 1, 'b') IF NOT EXISTS
> [applied] boolean | p int | c int | s int | l list<int> | m map<text, int> | n int | v text
> false | 1 | 1 | null | [1, 2] | {'x': 1} | 5 | 'a'
UPDATE t SET n = 5 WHERE p = 1 AND c = 1 IF v = 'a'
> [applied] boolean
> true
UPDATE t SET n = 5 WHERE p = 1 AND c = 1 IF v != 'a'
> [applied] boolean | v text
> false | 'a'
UPDATE t SET n = 5 WHERE p = 1 AND c = 1 IF n > 5
> [applied] boolean | n int
> false | 5
UPDATE t SET n = 5 WHERE p = 1 AND c = 1 IF n >= 5 AND v < 'b'
> [applied] boolean
> true
UPDATE t SET n = 5 WHERE p = 1 AND c = 1 IF v = 'z' AND n = 5
> [applied] boolean | v text | n int
> false | 'a' | 5
UPDATE t SET n = 5 WHERE p = 1 AND c = 1 IF n IN (1, 5)
> [applied] boolean
> true
UPDATE t SET n = 5 WHERE p = 1 AND c = 1 IF n IN ()
> [applied] boolean | n int
> false | 5
UPDATE t SET n = 5 WHERE p = 1 AND c = 1 IF n = null
> [applied] boolean | n int
> false | 5
UPDATE t SET n = 5 WHERE p = 1 AND c = 1 IF n != null
> [applied] boolean
> true
UPDATE t SET n = 5 WHERE p = 1 AND c = 1 IF n > null
> InvalidQueryException
UPDATE t SET n = 5 WHERE p = 1 AND c = 1 IF n > 1 AND n < 3
> [applied] boolean | n int
> false | 5
UPDATE t SET n = 5 WHERE p = 1 AND c = 1 IF s = null
> [applied] boolean
> true
UPDATE t SET n = 5 WHERE p = 1 AND c = 1 IF s > 1
> [applied] boolean | s int
> false | null
UPDATE t SET n = 5 WHERE p = 1 AND c = 1 IF s != 1
> [applied] boolean
> true
UPDATE t SET n = 5 WHERE p = 1 AND c = 1 IF s IN (null, 2)
> [applied] boolean
> true
UPDATE t SET n = 5 WHERE p = 1 AND c = 1 IF l = [1, 2]
> [applied] boolean
> true
UPDATE t SET n = 5 WHERE p = 1 AND c = 1 IF l > [1]
> [applied] boolean
> true
UPDATE t SET n = 5 WHERE p = 1 AND c = 1 IF l = null
> [applied] boolean | l list<int>
> false | [1, 2]
UPDATE t SET n = 5 WHERE p = 1 AND c = 1 IF l[1] = 2
> [applied] boolean
> true
UPDATE t SET n = 5 WHERE p = 1 AND c = 1 IF l[5] = null
> [applied] boolean
> true
UPDATE t SET n = 5 WHERE p = 1 AND c = 1 IF l[-1] = 1
> InvalidQueryException
UPDATE t SET n = 5 WHERE p = 1 AND c = 1 IF l CONTAINS 3
> [applied] boolean | l list<int>
> false | [1, 2]
UPDATE t SET n = 5 WHERE p = 1 AND c = 1 IF m['x'] = 2
> [applied] boolean | m map<text, int>
> false | {'x': 1}
UPDATE t SET n = 5 WHERE p = 1 AND c = 1 IF m['y'] != null
> [applied] boolean | m map<text, int>
> false | {'x': 1}
UPDATE t SET n = 5 WHERE p = 1 AND c = 1 IF m[null] = 1
> InvalidQueryException
UPDATE t SET n = 5 WHERE p = 1 AND c = 1 IF m CONTAINS KEY 'x'
> [applied] boolean
> true
UPDATE t SET n = 5 WHERE p = 1 AND c = 1 IF m = {}
> [applied] boolean | m map<text, int>
> false | {'x': 1}
UPDATE t SET n = 5 WHERE p = 1 AND c = 1 IF n CONTAINS 1
> InvalidQueryException
UPDATE t SET n = 5 WHERE p = 1 AND c = 1 IF c = 1
> InvalidQueryException
UPDATE t SET n = 5 WHERE p = 1 AND c = 1 IF missing = 1
> InvalidQueryException
UPDATE t SET n = 5 WHERE p = 1 AND c = 1 IF n = 'a'
> InvalidQueryException
UPDATE t SET n = 5 WHERE p = 1 AND c = 1 IF NOT EXISTS
> SyntaxError
UPDATE t SET n = n + 1, v = v + '!' WHERE p = 1 AND c = 1 IF EXISTS
> [applied] boolean
> true
SELECT n, v FROM t
> n int | v text
> 6 | 'a!'
UPDATE t SET n = 1 WHERE p = 1 AND c = 2 IF v = null AND l = [] AND m = null
> [applied] boolean
> true
UPDATE t SET n = 1 WHERE p = 1 AND c IN (1, 2) IF n = 1
> InvalidQueryException
UPDATE t SET n = 1 WHERE p IN (1, 2) AND c = 1 IF EXISTS
> InvalidQueryException
UPDATE t USING TIMESTAMP 1 SET n = 1 WHERE p = 1 AND c = 1 IF EXISTS
> InvalidQueryException

-- Static columns.
UPDATE t SET s = 1 WHERE p = 1 IF EXISTS
> [applied] boolean | p int | c int | s int | l list<int> | m map<text, int> | n int | v text
> false | 1 | 1 | null | null | null | null | null
UPDATE t SET s = 1 WHERE p = 1 IF s = 9
> [applied] boolean | s int
> false | null
INSERT INTO t (p, s) VALUES (1, 1) IF NOT EXISTS
> [applied] boolean
> true
INSERT INTO t (p, s) VALUES (1, 2) IF NOT EXISTS
> [applied] boolean | p int | c int | s int | l list<int> | m map<text, int> | n int | v text
> false | 1 | 1 | 1 | null | null | null | null
INSERT INTO t (p, c) VALUES (1, 1) IF NOT EXISTS
> [applied] boolean | p int | c int | s int | l list<int> | m map<text, int> | n int | v text
> false | 1 | 1 | null | [1, 2] | {'x': 1} | 6 | 'a!'
INSERT INTO t (p, c, s) VALUES (1, 1, 3) IF NOT EXISTS
> [applied] boolean | p int | c int | s int | l list<int> | m map<text, int> | n int | v text
> false | 1 | 1 | 1 | [1, 2] | {'x': 1} | 6 | 'a!'
UPDATE t SET v = 'c' WHERE p = 1 AND c = 9 IF EXISTS
> [applied] boolean
> false
UPDATE t SET v = 'c' WHERE p = 1 AND c = 9 IF n = 1
> [applied] boolean
> false
UPDATE t SET v = 'c' WHERE p = 1 AND c = 9 IF s = 2 AND n = null
> [applied] boolean | n int | s int
> false | null | 1
UPDATE t SET v = 'c' WHERE p = 1 AND c = 9 IF s = 1
> [applied] boolean
> true
UPDATE t SET s = 5 WHERE p = 1 AND c = 1 IF n = 6
> [applied] boolean
> true
UPDATE t SET s = 5 WHERE p = 1 IF n = 6
> InvalidQueryException
DELETE s FROM t WHERE p = 1 IF s = 4
> [applied] boolean | s int
> false | 5
DELETE FROM t WHERE p = 1 IF s = 5
> InvalidQueryException
DELETE FROM t WHERE p = 1 IF EXISTS
> InvalidQueryException
DELETE FROM t WHERE p = 1 AND c > 1 IF EXISTS
> InvalidQueryException
DELETE v FROM t WHERE p = 1 AND c = 1 IF n = 6
> [applied] boolean
> true
DELETE FROM t WHERE p = 1 AND c = 9 IF EXISTS
> [applied] boolean
> true
DELETE FROM t WHERE p = 1 AND c = 9 IF EXISTS
> [applied] boolean
> false
SELECT * FROM t
> p int | c int | s int | l list<int> | m map<text, int> | n int | v text
> 1 | 1 | 5 | [1, 2] | {'x': 1} | 6 | null
> 1 | 2 | 5 | null | null | 1 | null
