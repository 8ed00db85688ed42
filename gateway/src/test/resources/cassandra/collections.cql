CREATE TABLE t (k int PRIMARY KEY, l list<int>, s set<text>, m map<text, int>, fl frozen<list<int>>, fm frozen<map<int, text>>, n map<frozen<list<int>>, frozen<set<text>>>)
INSERT INTO t (k, l, s, m, fl, fm, n) VALUES (1, [3, 1, 3], {'b', 'a', 'b'}, {'y': 2, 'x': 1}, [], {2: 'b', 1: 'a'}, {[2]: {'z', 'y'}, [1, 5]: {}})
INSERT INTO t (k, l, s, m) VALUES (2, [], {}, {})
SELECT * FROM t
> k int | fl list<int> | fm map<int, text> | l list<int> | m map<text, int> | n map<list<int>, set<text>> | s set<text>
> 1 | [] | {1: 'a', 2: 'b'} | [3, 1, 3] | {'x': 1, 'y': 2} | {[1, 5]: [], [2]: ['y', 'z']} | ['a', 'b']
> 2 | null | null | null | null | null | null
SELECT JSON * FROM t
> [json] text
> '{"k": 1, "fl": [], "fm": {"1": "a", "2": "b"}, "l": [3, 1, 3], "m": {"x": 1, "y": 2}, "n": {"[1, 5]": [], "[2]": ["y", "z"]}, "s": ["a", "b"]}'
> '{"k": 2, "fl": null, "fm": null, "l": null, "m": null, "n": null, "s": null}'
UPDATE t SET l = l + [4] WHERE k = 1
SELECT l FROM t WHERE k = 1
> l list<int>
> [3, 1, 3, 4]
UPDATE t SET l = [0, -1] + l WHERE k = 1
SELECT l FROM t WHERE k = 1
> l list<int>
> [0, -1, 3, 1, 3, 4]
UPDATE t SET l = l - [3] WHERE k = 1
SELECT l FROM t WHERE k = 1
> l list<int>
> [0, -1, 1, 4]
UPDATE t SET l = l + [] WHERE k = 1
SELECT l FROM t WHERE k = 1
> l list<int>
> [0, -1, 1, 4]
UPDATE t SET l = l + null WHERE k = 1
SELECT l FROM t WHERE k = 1
> l list<int>
> [0, -1, 1, 4]
UPDATE t SET l = l + [null] WHERE k = 1
> InvalidQueryException
SELECT l FROM t WHERE k = 1
> l list<int>
> [0, -1, 1, 4]
UPDATE t SET l = l + {1} WHERE k = 1
> InvalidQueryException
SELECT l FROM t WHERE k = 1
> l list<int>
> [0, -1, 1, 4]
UPDATE t SET l = [1] - l WHERE k = 1
> SyntaxError
SELECT l FROM t WHERE k = 1
> l list<int>
> [0, -1, 1, 4]
UPDATE t SET l = s + [1] WHERE k = 1
> SyntaxError
SELECT l FROM t WHERE k = 1
> l list<int>
> [0, -1, 1, 4]
UPDATE t SET l[1] = 9 WHERE k = 1
UPDATE t SET l[0] = null WHERE k = 1
UPDATE t SET l[9] = 9 WHERE k = 1
> InvalidQueryException
UPDATE t SET l[-1] = 9 WHERE k = 1
> InvalidQueryException
UPDATE t SET l[null] = 9 WHERE k = 1
> InvalidQueryException
UPDATE t SET l[0] = 9 WHERE k = 2
> InvalidQueryException
UPDATE t SET l += [7], l[0] = 8, l -= [4] WHERE k = 1
SELECT l FROM t WHERE k = 1
> l list<int>
> [8, 1, 7]
UPDATE t SET l = [1], l = l + [2] WHERE k = 1
> SyntaxError
DELETE l[1] FROM t WHERE k = 1
DELETE l[5] FROM t WHERE k = 1
> InvalidQueryException
SELECT l FROM t WHERE k = 1
> l list<int>
> [8, 7]
UPDATE t SET s = s + {'c', ''} WHERE k = 1
SELECT s FROM t WHERE k = 1
> s set<text>
> ['', 'a', 'b', 'c']
UPDATE t SET s = s - {'a', 'q'} WHERE k = 1
SELECT s FROM t WHERE k = 1
> s set<text>
> ['', 'b', 'c']
UPDATE t SET s = s + ['a'] WHERE k = 1
> InvalidQueryException
SELECT s FROM t WHERE k = 1
> s set<text>
> ['', 'b', 'c']
UPDATE t SET s = {'d'} + s WHERE k = 1
> InvalidQueryException
SELECT s FROM t WHERE k = 1
> s set<text>
> ['', 'b', 'c']
UPDATE t SET s = s + {1} WHERE k = 1
> InvalidQueryException
SELECT s FROM t WHERE k = 1
> s set<text>
> ['', 'b', 'c']
UPDATE t SET s = s - {} WHERE k = 1
SELECT s FROM t WHERE k = 1
> s set<text>
> ['', 'b', 'c']
UPDATE t SET s['a'] = 'b' WHERE k = 1
> InvalidQueryException
DELETE s['b'] FROM t WHERE k = 1
SELECT s, s['c'], s['nope'], s['a'..], s[..'a'], s['x'..'z'] FROM t WHERE k = 1
> s set<text> | s['c'] text | s['nope'] text | s['a'..] set<text> | s[..'a'] set<text> | s['x'..'z'] set<text>
> ['', 'c'] | 'c' | null | ['c'] | [''] | null
UPDATE t SET m = m + {'z': 3, 'x': 5} WHERE k = 1
SELECT m FROM t WHERE k = 1
> m map<text, int>
> {'x': 5, 'y': 2, 'z': 3}
UPDATE t SET m = m - {'y'} WHERE k = 1
SELECT m FROM t WHERE k = 1
> m map<text, int>
> {'x': 5, 'z': 3}
UPDATE t SET m = m - {'z': 3} WHERE k = 1
> InvalidQueryException
SELECT m FROM t WHERE k = 1
> m map<text, int>
> {'x': 5, 'z': 3}
UPDATE t SET m = m + {'a': null} WHERE k = 1
> InvalidQueryException
SELECT m FROM t WHERE k = 1
> m map<text, int>
> {'x': 5, 'z': 3}
UPDATE t SET m = m + {} WHERE k = 1
SELECT m FROM t WHERE k = 1
> m map<text, int>
> {'x': 5, 'z': 3}
UPDATE t SET m = {'b': 1} + m WHERE k = 1
> InvalidQueryException
SELECT m FROM t WHERE k = 1
> m map<text, int>
> {'x': 5, 'z': 3}
UPDATE t SET m['k'] = 7, m['x'] = null WHERE k = 1
UPDATE t SET m[null] = 7 WHERE k = 1
> InvalidQueryException
UPDATE t SET m[1] = 7 WHERE k = 1
> InvalidQueryException
DELETE m['z'], m['none'] FROM t WHERE k = 1
SELECT m, m['k'], m['a'..'l'], fm[1], fm[2..], fm[7..], n[[2]], n[[2]]['y'] FROM t
> m map<text, int> | m['k'] int | m['a'..'l'] map<text, int> | fm[1] text | fm[2..] map<int, text> | fm[7..] map<int, text> | n[[2]] set<text> | n[[2]]['y'] text
> {'k': 7} | 7 | {'k': 7} | 'a' | {2: 'b'} | {} | ['y', 'z'] | 'y'
> null | null | null | null | null | null | null | null
SELECT l[0] FROM t
> InvalidQueryException
CREATE TABLE reals (k int PRIMARY KEY, s set<double>, t tuple<int, text, text>)
INSERT INTO reals (k, s, t) VALUES (1, {0.5, 1, 2.5, 4}, '7:@:a\:b')
SELECT s[1...3.], s[1..2], t FROM reals
> s[1...3.] set<double> | s[1..2] set<double> | t tuple<int, text, text>
> [1.0, 2.5] | [1.0] | (7, null, 'a:b')
SELECT k[0] FROM t
> InvalidQueryException
-- Cassandra fails with an internal error.
SELECT m[null] FROM t
> ServerError
! InvalidQueryException
UPDATE t SET fl = fl + [1] WHERE k = 1
> InvalidQueryException
UPDATE t SET fm[1] = 'z' WHERE k = 1
> InvalidQueryException
DELETE fm[1] FROM t WHERE k = 1
> InvalidQueryException
SELECT map_keys(m), map_values(fm), collection_count(l), collection_min(l), collection_max(s), collection_sum(l), collection_avg(l), collection_count(fl), collection_max(fl), collection_sum(fl) FROM t
> system.map_keys(m) set<text> | system.map_values(fm) list<text> | system.collection_count(l) int | system.collection_min(l) int | system.collection_max(s) text | system.collection_sum(l) int | system.collection_avg(l) int | system.collection_count(fl) int | system.collection_max(fl) int | system.collection_sum(fl) int
> ['k'] | ['a', 'b'] | 2 | 7 | 'c' | 15 | 7 | 0 | null | 0
> null | null | null | null | null | null | null | null | null | null
SELECT collection_sum(s) FROM t
> InvalidQueryException
SELECT map_keys(l) FROM t
> InvalidQueryException
SELECT collection_count([1, 2]), collection_max({1, 5}) FROM t WHERE k = 1
> system.collection_count([1, 2]) int | system.collection_max({1, 5}) int
> 2 | 5
SELECT [k, 5], {k, 0}, (k, m) FROM t WHERE k = 1
> [k, 5] list<int> | {k, 0} set<int> | (k, m) tuple<int, map<text, int>>
> [1, 5] | [0, 1] | (1, {'k': 7})
-- Pentacosm infers some types where Cassandra gives up.
SELECT {k: l} FROM t WHERE k = 1
> InvalidQueryException
! {k: l} map<int, list<int>>
! {1: [8, 7]}
SELECT (list<int>) [1, k], (map<text, int>) {'a': k} FROM t WHERE k = 1
> (list<int>)[1, k] list<int> | (map<text, int>){'a': k} map<text, int>
> [1, 1] | {'a': 1}
SELECT k FROM t WHERE l CONTAINS 8 ALLOW FILTERING
> k int
> 1
SELECT k FROM t WHERE m CONTAINS KEY 'k' AND m CONTAINS 7 ALLOW FILTERING
> k int
> 1
SELECT k FROM t WHERE m['k'] = 7 ALLOW FILTERING
> k int
> 1
SELECT k FROM t WHERE m['k'] > 1 ALLOW FILTERING
> InvalidQueryException
SELECT k FROM t WHERE fm[1] = 'a' ALLOW FILTERING
> InvalidQueryException
SELECT k FROM t WHERE fm CONTAINS KEY 1 ALLOW FILTERING
> k int
> 1
SELECT k FROM t WHERE fl = [] ALLOW FILTERING
> k int
> 1
SELECT k FROM t WHERE l = [1] ALLOW FILTERING
> InvalidQueryException
SELECT k FROM t WHERE l CONTAINS KEY 1 ALLOW FILTERING
> InvalidQueryException
SELECT k FROM t WHERE l CONTAINS null ALLOW FILTERING
> InvalidQueryException
SELECT k FROM t WHERE k CONTAINS 1 ALLOW FILTERING
> InvalidQueryException

-- A row that UPDATE made ends with its last element.
UPDATE t SET s = s + {'only'} WHERE k = 3
SELECT k, s FROM t WHERE k = 3
> k int | s set<text>
> 3 | ['only']
UPDATE t SET s = s - {'only'} WHERE k = 3
SELECT k, s FROM t WHERE k = 3
> k int | s set<text>
