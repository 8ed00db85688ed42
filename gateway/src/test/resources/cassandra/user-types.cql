CREATE TYPE point (x int, "Y" double)
CREATE TYPE shape (name text, corners frozen<list<point>>, centre frozen<point>)
CREATE TYPE tagged (tags set<text>)
CREATE TYPE point (x int)
> InvalidQueryException
CREATE TYPE IF NOT EXISTS point (x int)
CREATE TYPE bad (x int, x text)
> InvalidQueryException
CREATE TYPE bad (c counter)
> InvalidQueryException
CREATE TYPE bad (p point)
> InvalidQueryException
CREATE TYPE bad (p frozen<nothing>)
> InvalidQueryException
CREATE TYPE int (x int)
> SyntaxError
CREATE TABLE bad (k int PRIMARY KEY, t tagged)
> InvalidQueryException
CREATE TABLE bad (k point PRIMARY KEY)
> InvalidQueryException
CREATE TABLE bad (k int PRIMARY KEY, l list<point>)
> InvalidQueryException
CREATE TABLE t (k int PRIMARY KEY, p point, s frozen<shape>, t tuple<int, text, list<int>>, g frozen<tagged>)
INSERT INTO t (k, p, s, t, g) VALUES (1, {x: 1, "Y": 2}, {name: 'a', corners: [{x: 1}, {"Y": 0.5}]}, (1, 'a', [1]), {tags: {'b', 'a'}})
INSERT INTO t (k, p, t) VALUES (2, {x: null}, (null, 'b', null))
INSERT INTO t (k, p, t) VALUES (3, {x: 3, "Y": 4}, (3, null, null))
INSERT INTO t (k, p) VALUES (4, {z: 1})
> InvalidQueryException
INSERT INTO t (k, p) VALUES (4, {'x': 1})
> InvalidQueryException
INSERT INTO t (k, p) VALUES (4, {x: 'a'})
> InvalidQueryException
INSERT INTO t (k, t) VALUES (4, (1, 'a', [], 4))
> InvalidQueryException
SELECT * FROM t
> k int | g on_user_types.tagged | p on_user_types.point | s on_user_types.shape | t tuple<int, text, list<int>>
> 1 | (['a', 'b']) | (1, 2.0) | ('a', [(1, null), (null, 0.5)], null) | (1, 'a', [1])
> 2 | null | null | null | (null, 'b', null)
> 3 | null | (3, 4.0) | null | (3, null, null)
SELECT JSON * FROM t
> [json] text
> '{"k": 1, "g": {"tags": ["a", "b"]}, "p": {"x": 1, "\"Y\"": 2.0}, "s": {"name": "a", "corners": [{"x": 1, "\"Y\"": null}, {"x": null, "\"Y\"": 0.5}], "centre": null}, "t": [1, "a", [1]]}'
> '{"k": 2, "g": null, "p": null, "s": null, "t": [null, "b", null]}'
> '{"k": 3, "g": null, "p": {"x": 3, "\"Y\"": 4.0}, "s": null, "t": [3, null, null]}'
SELECT p.x, p."Y", s.name, s.centre.x, s.corners FROM t
> p.x int | p.Y double | s.name text | s.centre.x int | s.corners list<on_user_types.point>
> 1 | 2.0 | 'a' | null | [(1, null), (null, 0.5)]
> null | null | null | null | null
> 3 | 4.0 | null | null | null
SELECT p.z FROM t
> InvalidQueryException
SELECT k.x FROM t
> InvalidQueryException
SELECT (point) {x: k} FROM t WHERE k = 1
> (on_user_types.point){x: k} on_user_types.point
> (1, null)
UPDATE t SET p.x = 5 WHERE k = 2
UPDATE t SET p.x = 6, p."Y" = null WHERE k = 1
UPDATE t SET p.x = 6, p.x = 7 WHERE k = 1
> SyntaxError
UPDATE t SET s.name = 'b' WHERE k = 1
> InvalidQueryException
UPDATE t SET p = p + {x: 1} WHERE k = 1
> InvalidQueryException
DELETE p.x FROM t WHERE k = 3
DELETE s.name FROM t WHERE k = 1
> InvalidQueryException
SELECT k, p FROM t
> k int | p on_user_types.point
> 1 | (6, null)
> 2 | (5, null)
> 3 | (null, 4.0)
SELECT k FROM t WHERE t = (1, 'a', [1]) ALLOW FILTERING
> k int
> 1
SELECT k FROM t WHERE t > (2) ALLOW FILTERING
> k int
> 3
SELECT k FROM t WHERE g = {tags: {'a', 'b'}} ALLOW FILTERING
> k int
> 1
SELECT k FROM t WHERE p = {x: 5} ALLOW FILTERING
> InvalidQueryException
SELECT k FROM t WHERE p.x = 5 ALLOW FILTERING
> SyntaxError
ALTER TYPE point ADD z text
ALTER TYPE point ADD z text
> InvalidQueryException
ALTER TYPE point ADD IF NOT EXISTS z text
ALTER TYPE point ADD again frozen<shape>
> InvalidQueryException
UPDATE t SET p.z = 'new' WHERE k = 1
ALTER TYPE point RENAME x TO across AND z TO label
ALTER TYPE point RENAME nothing TO other
> InvalidQueryException
ALTER TYPE point RENAME IF EXISTS nothing TO other
ALTER TYPE point RENAME across TO label
> InvalidQueryException
ALTER TYPE point ALTER across TYPE bigint
> InvalidQueryException
ALTER TYPE nothing ADD x int
> InvalidQueryException
ALTER TYPE IF EXISTS nothing ADD x int
SELECT JSON k, p, s FROM t
> [json] text
> '{"k": 1, "p": {"across": 6, "\"Y\"": null, "label": "new"}, "s": {"name": "a", "corners": [{"across": 1, "\"Y\"": null, "label": null}, {"across": null, "\"Y\"": 0.5, "label": null}], "centre": null}}'
> '{"k": 2, "p": {"across": 5, "\"Y\"": null, "label": null}, "s": null}'
> '{"k": 3, "p": {"across": null, "\"Y\"": 4.0, "label": null}, "s": null}'
UPDATE t SET p.label = 'newer' WHERE k = 1 IF p.across = 6
> [applied] boolean
> true
SELECT p FROM t WHERE k = 1
> p on_user_types.point
> (6, null, 'newer')
CREATE TABLE keyed (k frozen<tagged>, c frozen<point>, PRIMARY KEY (k, c))
INSERT INTO keyed (k, c) VALUES ({tags: {'a'}}, {across: 2})
INSERT INTO keyed (k, c) VALUES ({tags: {'a'}}, {label: 'z'})
ALTER TYPE tagged ADD more int
> InvalidQueryException
ALTER TYPE point ADD more int
INSERT INTO keyed (k, c) VALUES ({tags: {'a'}}, {across: 2})
SELECT token(k), k, c FROM keyed
> system.token(k) bigint | k on_user_types.tagged | c on_user_types.point
> 8281413164650538479 | (['a']) | (null, null, 'z', null)
> 8281413164650538479 | (['a']) | (2, null, null, null)
SELECT * FROM system_schema.types WHERE keyspace_name = 'on_user_types'
> keyspace_name text | type_name text | field_names list<text> | field_types list<text>
> 'on_user_types' | 'point' | ['across', 'Y', 'label', 'more'] | ['int', 'double', 'text', 'int']
> 'on_user_types' | 'shape' | ['name', 'corners', 'centre'] | ['text', 'frozen<list<frozen<point>>>', 'frozen<point>']
> 'on_user_types' | 'tagged' | ['tags'] | ['set<text>']
DESCRIBE TYPE shape
> keyspace_name text | type text | name text | create_statement text
> 'on_user_types' | 'type' | 'shape' | 'CREATE TYPE on_user_types.shape (
>     name text,
>     corners frozen<list<frozen<point>>>,
>     centre frozen<point>
> );'
DESCRIBE TYPES
> keyspace_name text | type text | name text
> 'on_user_types' | 'type' | 'point'
> 'on_user_types' | 'type' | 'shape'
> 'on_user_types' | 'type' | 'tagged'
DROP TYPE point
> InvalidQueryException
DROP TABLE t
DROP TABLE keyed
DROP TYPE point
> InvalidQueryException
DROP TYPE shape
DROP TYPE point
DROP TYPE point
> InvalidQueryException
DROP TYPE IF EXISTS point
