CREATE TABLE t (p int, c int, hits counter, total counter STATIC, PRIMARY KEY (p, c))
UPDATE t SET hits = hits + 5 WHERE p = 1 AND c = 1
UPDATE t SET hits = hits - 2, total += 10 WHERE p = 1 AND c IN (1, 2)
UPDATE t SET hits = hits -1 WHERE p = 1 AND c = 1
UPDATE t SET hits = hits + 1, hits = hits + 1 WHERE p = 1 AND c = 3
UPDATE t SET total -= 1 WHERE p = 2
SELECT * FROM t
> p int | c int | total counter | hits counter
> 1 | 1 | 20 | 2
> 1 | 2 | 20 | -2
> 1 | 3 | 20 | 2
> 2 | null | -1 | null
BEGIN COUNTER BATCH UPDATE t SET hits = hits + 1 WHERE p = 1 AND c = 1; UPDATE t SET hits = hits + 1 WHERE p = 1 AND c = 1; UPDATE t SET hits = hits + 0 WHERE p = 3 AND c = 1 APPLY BATCH
SELECT sum(hits), max(hits), avg(hits), count(hits) FROM t
> system.sum(hits) counter | system.max(hits) counter | system.avg(hits) counter | system.count(hits) bigint
> 4 | 4 | 1 | 4
SELECT -hits, hits + 1, cast(hits AS int), counter_as_blob(hits) FROM t WHERE p = 1 AND c = 1
> -hits counter | hits + 1 bigint | cast(hits as int) int | system.counter_as_blob(hits) blob
> -4 | 5 | 4 | 0x0000000000000004
SELECT p, c FROM t WHERE hits > 2 ALLOW FILTERING
> p int | c int
> 1 | 1
DELETE hits FROM t WHERE p = 1 AND c = 2
DELETE FROM t WHERE p = 3
SELECT JSON * FROM t
> [json] text
> '{"p": 1, "c": 1, "total": 20, "hits": 4}'
> '{"p": 1, "c": 3, "total": 20, "hits": 2}'
> '{"p": 2, "c": null, "total": -1, "hits": null}'
INSERT INTO t (p, c, hits) VALUES (1, 1, 1)
> InvalidQueryException
UPDATE t SET hits = 1 WHERE p = 1 AND c = 1
> InvalidQueryException
UPDATE t SET hits = hits + null WHERE p = 1 AND c = 1
> InvalidQueryException
UPDATE t SET hits = total + 1 WHERE p = 1 AND c = 1
> SyntaxError
UPDATE t SET hits = 1 + hits WHERE p = 1 AND c = 1
> InvalidQueryException
UPDATE t USING TTL 5 SET hits = hits + 1 WHERE p = 1 AND c = 1
> InvalidQueryException
UPDATE t USING TIMESTAMP 5 SET hits = hits + 1 WHERE p = 1 AND c = 1
> InvalidQueryException
UPDATE t SET hits = hits + 1 WHERE p = 1 AND c = 1 IF hits = 4
> InvalidQueryException
BEGIN BATCH UPDATE t SET hits = hits + 1 WHERE p = 1 AND c = 1 APPLY BATCH
> InvalidQueryException
BEGIN UNLOGGED BATCH UPDATE t SET hits = hits + 1 WHERE p = 1 AND c = 1 APPLY BATCH
CREATE TABLE bad (k int PRIMARY KEY, n counter, v text)
> InvalidQueryException
CREATE TABLE bad (k counter PRIMARY KEY, n counter)
> InvalidQueryException
CREATE TABLE bad (k int PRIMARY KEY, n list<counter>)
> InvalidQueryException
CREATE TABLE bad (k int PRIMARY KEY, n counter) WITH default_time_to_live = 5
> InvalidQueryException
ALTER TABLE t ADD v text
> InvalidConfigurationInQueryException
ALTER TABLE t ADD misses counter
CREATE INDEX ON t (hits)
> InvalidQueryException

-- Cassandra leaves undefined what a deleted counter does next. Here it starts again from zero.
UPDATE t SET hits = hits + 1 WHERE p = 1 AND c = 2
SELECT hits FROM t WHERE p = 1 AND c = 2
> hits counter
! hits counter
! 1
