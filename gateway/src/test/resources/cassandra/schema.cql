CREATE KEYSPACE on_schema WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}
> AlreadyExistsException
CREATE KEYSPACE IF NOT EXISTS on_schema WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}
CREATE KEYSPACE "Second" WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 1} AND durable_writes = false
SELECT * FROM system_schema.keyspaces WHERE keyspace_name = 'Second'
> keyspace_name text | durable_writes boolean | replication map<text, text>
> 'Second' | false | {'class': 'org.apache.cassandra.locator.NetworkTopologyStrategy', 'datacenter1': '1'}
DESCRIBE KEYSPACE "Second"
> keyspace_name text | type text | name text | create_statement text
> '"Second"' | 'keyspace' | '"Second"' | 'CREATE KEYSPACE "Second" WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': '1'}  AND durable_writes = false;'
ALTER KEYSPACE "Second" WITH replication = {'class': 'SimpleStrategy', 'replication_factor': '1'}
DESCRIBE ONLY KEYSPACE "Second"
> keyspace_name text | type text | name text | create_statement text
> '"Second"' | 'keyspace' | '"Second"' | 'CREATE KEYSPACE "Second" WITH replication = {'class': 'SimpleStrategy', 'replication_factor': '1'}  AND durable_writes = false;'
DROP KEYSPACE "Second"
DROP KEYSPACE "Second"
> InvalidQueryException
DROP KEYSPACE IF EXISTS "Second"
ALTER KEYSPACE missing WITH durable_writes = true
> InvalidQueryException
ALTER KEYSPACE IF EXISTS missing WITH durable_writes = true
USE missing
> InvalidQueryException
CREATE KEYSPACE bad WITH replication = {'class': 'Nothing'}
> InvalidConfigurationInQueryException
CREATE KEYSPACE bad WITH replication = {'replication_factor': 1}
> InvalidConfigurationInQueryException
CREATE KEYSPACE bad WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 'x'}
> InvalidConfigurationInQueryException
CREATE KEYSPACE bad WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1} AND nothing = 1
> SyntaxError
CREATE KEYSPACE "b a d" WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}
> InvalidQueryException
DROP KEYSPACE system
> UnauthorizedException
CREATE TABLE system.mine (k int PRIMARY KEY)
> UnauthorizedException

-- Cosmos DB needs no replication.
CREATE KEYSPACE plain WITH cosmosdb_provisioned_throughput = 400
> SyntaxError
! succeeds
DROP KEYSPACE IF EXISTS plain

CREATE TABLE t (z int, "Y" text, b bigint, a date, st text STATIC, l list<text>, v frozen<map<int, list<int>>>, "select" tuple<int, text>, PRIMARY KEY ((z, "Y"), b, a),) WITH CLUSTERING ORDER BY (b DESC) AND comment = 'it''s' AND gc_grace_seconds = 0 AND compaction = {'class': 'LeveledCompactionStrategy'} AND caching = {'keys': 'NONE'}
CREATE TABLE t (k int PRIMARY KEY)
> AlreadyExistsException
CREATE TABLE IF NOT EXISTS t (k int PRIMARY KEY)
CREATE COLUMNFAMILY one (k int PRIMARY KEY, v varchar)
CREATE INDEX ON one (v)
SELECT * FROM t
> z int | Y text | b bigint | a date | st text | l list<text> | select tuple<int, text> | v map<int, list<int>>
DESCRIBE TABLE t
> keyspace_name text | type text | name text | create_statement text
> 'on_schema' | 'table' | 't' | 'CREATE TABLE on_schema.t (
>     z int,
>     "Y" text,
>     b bigint,
>     a date,
>     st text static,
>     "select" frozen<tuple<int, text>>,
>     v frozen<map<int, frozen<list<int>>>>,
>     l list<text>,
>     PRIMARY KEY ((z, "Y"), b, a)
> ) WITH CLUSTERING ORDER BY (b DESC, a ASC)
>     AND additional_write_policy = '99p'
>     AND allow_auto_snapshot = true
>     AND bloom_filter_fp_chance = 0.1
>     AND caching = {'keys': 'NONE', 'rows_per_partition': 'NONE'}
>     AND cdc = false
>     AND comment = 'it''s'
>     AND compaction = {'class': 'org.apache.cassandra.db.compaction.LeveledCompactionStrategy', 'max_threshold': '32', 'min_threshold': '4'}
>     AND compression = {'chunk_length_in_kb': '16', 'class': 'org.apache.cassandra.io.compress.LZ4Compressor'}
>     AND memtable = 'default'
>     AND crc_check_chance = 1.0
>     AND default_time_to_live = 0
>     AND extensions = {}
>     AND gc_grace_seconds = 0
>     AND incremental_backups = true
>     AND max_index_interval = 2048
>     AND memtable_flush_period_in_ms = 0
>     AND min_index_interval = 128
>     AND read_repair = 'BLOCKING'
>     AND speculative_retry = '99p';'
DESCRIBE one
> keyspace_name text | type text | name text | create_statement text
> 'on_schema' | 'table' | 'one' | 'CREATE TABLE on_schema.one (
>     k int PRIMARY KEY,
>     v text
> ) WITH additional_write_policy = '99p'
>     AND allow_auto_snapshot = true
>     AND bloom_filter_fp_chance = 0.01
>     AND caching = {'keys': 'ALL', 'rows_per_partition': 'NONE'}
>     AND cdc = false
>     AND comment = ''
>     AND compaction = {'class': 'org.apache.cassandra.db.compaction.SizeTieredCompactionStrategy', 'max_threshold': '32', 'min_threshold': '4'}
>     AND compression = {'chunk_length_in_kb': '16', 'class': 'org.apache.cassandra.io.compress.LZ4Compressor'}
>     AND memtable = 'default'
>     AND crc_check_chance = 1.0
>     AND default_time_to_live = 0
>     AND extensions = {}
>     AND gc_grace_seconds = 864000
>     AND incremental_backups = true
>     AND max_index_interval = 2048
>     AND memtable_flush_period_in_ms = 0
>     AND min_index_interval = 128
>     AND read_repair = 'BLOCKING'
>     AND speculative_retry = '99p';'
> 'on_schema' | 'index' | 'one_v_idx' | 'CREATE INDEX one_v_idx ON on_schema.one (v);'
DESCRIBE TABLES
> keyspace_name text | type text | name text
> 'on_schema' | 'table' | 'one'
> 'on_schema' | 'table' | 't'
DESCRIBE KEYSPACE
> keyspace_name text | type text | name text | create_statement text
> 'on_schema' | 'keyspace' | 'on_schema' | 'CREATE KEYSPACE on_schema WITH replication = {'class': 'SimpleStrategy', 'replication_factor': '1'}  AND durable_writes = true;'
> 'on_schema' | 'table' | 'one' | 'CREATE TABLE on_schema.one (
>     k int PRIMARY KEY,
>     v text
> ) WITH additional_write_policy = '99p'
>     AND allow_auto_snapshot = true
>     AND bloom_filter_fp_chance = 0.01
>     AND caching = {'keys': 'ALL', 'rows_per_partition': 'NONE'}
>     AND cdc = false
>     AND comment = ''
>     AND compaction = {'class': 'org.apache.cassandra.db.compaction.SizeTieredCompactionStrategy', 'max_threshold': '32', 'min_threshold': '4'}
>     AND compression = {'chunk_length_in_kb': '16', 'class': 'org.apache.cassandra.io.compress.LZ4Compressor'}
>     AND memtable = 'default'
>     AND crc_check_chance = 1.0
>     AND default_time_to_live = 0
>     AND extensions = {}
>     AND gc_grace_seconds = 864000
>     AND incremental_backups = true
>     AND max_index_interval = 2048
>     AND memtable_flush_period_in_ms = 0
>     AND min_index_interval = 128
>     AND read_repair = 'BLOCKING'
>     AND speculative_retry = '99p';'
> 'on_schema' | 'index' | 'one_v_idx' | 'CREATE INDEX one_v_idx ON on_schema.one (v);'
> 'on_schema' | 'table' | 't' | 'CREATE TABLE on_schema.t (
>     z int,
>     "Y" text,
>     b bigint,
>     a date,
>     st text static,
>     "select" frozen<tuple<int, text>>,
>     v frozen<map<int, frozen<list<int>>>>,
>     l list<text>,
>     PRIMARY KEY ((z, "Y"), b, a)
> ) WITH CLUSTERING ORDER BY (b DESC, a ASC)
>     AND additional_write_policy = '99p'
>     AND allow_auto_snapshot = true
>     AND bloom_filter_fp_chance = 0.1
>     AND caching = {'keys': 'NONE', 'rows_per_partition': 'NONE'}
>     AND cdc = false
>     AND comment = 'it''s'
>     AND compaction = {'class': 'org.apache.cassandra.db.compaction.LeveledCompactionStrategy', 'max_threshold': '32', 'min_threshold': '4'}
>     AND compression = {'chunk_length_in_kb': '16', 'class': 'org.apache.cassandra.io.compress.LZ4Compressor'}
>     AND memtable = 'default'
>     AND crc_check_chance = 1.0
>     AND default_time_to_live = 0
>     AND extensions = {}
>     AND gc_grace_seconds = 0
>     AND incremental_backups = true
>     AND max_index_interval = 2048
>     AND memtable_flush_period_in_ms = 0
>     AND min_index_interval = 128
>     AND read_repair = 'BLOCKING'
>     AND speculative_retry = '99p';'
DESC on_schema.one_v_idx
> keyspace_name text | type text | name text | create_statement text
> 'on_schema' | 'index' | 'one_v_idx' | 'CREATE INDEX one_v_idx ON on_schema.one (v);'
DESCRIBE FUNCTIONS
> keyspace_name text | type text | name text
DESCRIBE TABLE missing
> InvalidQueryException
DESCRIBE missing
> InvalidQueryException
DESCRIBE KEYSPACE missing
> InvalidQueryException
SELECT * FROM system_schema.columns WHERE keyspace_name = 'on_schema'
> keyspace_name text | table_name text | column_name text | clustering_order text | column_name_bytes blob | kind text | position int | type text
> 'on_schema' | 'one' | 'k' | 'none' | 0x6b | 'partition_key' | 0 | 'int'
> 'on_schema' | 'one' | 'v' | 'none' | 0x76 | 'regular' | -1 | 'text'
> 'on_schema' | 't' | 'Y' | 'none' | 0x59 | 'partition_key' | 1 | 'text'
> 'on_schema' | 't' | 'a' | 'asc' | 0x61 | 'clustering' | 1 | 'date'
> 'on_schema' | 't' | 'b' | 'desc' | 0x62 | 'clustering' | 0 | 'bigint'
> 'on_schema' | 't' | 'l' | 'none' | 0x6c | 'regular' | -1 | 'list<text>'
> 'on_schema' | 't' | 'select' | 'none' | 0x73656c656374 | 'regular' | -1 | 'frozen<tuple<int, text>>'
> 'on_schema' | 't' | 'st' | 'none' | 0x7374 | 'static' | -1 | 'text'
> 'on_schema' | 't' | 'v' | 'none' | 0x76 | 'regular' | -1 | 'frozen<map<int, frozen<list<int>>>>'
> 'on_schema' | 't' | 'z' | 'none' | 0x7a | 'partition_key' | 0 | 'int'
SELECT table_name, comment, flags, gc_grace_seconds, default_time_to_live, compaction, compression, caching FROM system_schema.tables WHERE keyspace_name = 'on_schema'
> table_name text | comment text | flags set<text> | gc_grace_seconds int | default_time_to_live int | compaction map<text, text> | compression map<text, text> | caching map<text, text>
> 'one' | empty | ['compound'] | 864000 | 0 | {'class': 'org.apache.cassandra.db.compaction.SizeTieredCompactionStrategy', 'max_threshold': '32', 'min_threshold': '4'} | {'chunk_length_in_kb': '16', 'class': 'org.apache.cassandra.io.compress.LZ4Compressor'} | {'keys': 'ALL', 'rows_per_partition': 'NONE'}
> 't' | 'it's' | ['compound'] | 0 | 0 | {'class': 'org.apache.cassandra.db.compaction.LeveledCompactionStrategy', 'max_threshold': '32', 'min_threshold': '4'} | {'chunk_length_in_kb': '16', 'class': 'org.apache.cassandra.io.compress.LZ4Compressor'} | {'keys': 'NONE', 'rows_per_partition': 'NONE'}
SELECT key, data_center, rack, partitioner, cql_version FROM system.local
> key text | data_center text | rack text | partitioner text | cql_version text
> 'local' | 'datacenter1' | 'rack1' | 'org.apache.cassandra.dht.Murmur3Partitioner' | '3.4.7'
SELECT * FROM system.peers
> peer inet | data_center text | host_id uuid | preferred_ip inet | rack text | release_version text | rpc_address inet | schema_version uuid | tokens set<text>
SELECT * FROM system.peers_v2
> peer inet | peer_port int | data_center text | host_id uuid | native_address inet | native_port int | preferred_ip inet | preferred_port int | rack text | release_version text | schema_version uuid | tokens set<text>
CREATE TABLE bad (k int)
> InvalidQueryException
CREATE TABLE bad (k int PRIMARY KEY, v int PRIMARY KEY)
> InvalidQueryException
CREATE TABLE bad (k int PRIMARY KEY, k text)
> InvalidQueryException
CREATE TABLE bad (k int, PRIMARY KEY (j))
> InvalidQueryException
CREATE TABLE bad (k int, PRIMARY KEY (k, k))
> InvalidQueryException
CREATE TABLE bad (k list<int> PRIMARY KEY)
> InvalidQueryException
CREATE TABLE bad (k duration PRIMARY KEY)
> InvalidQueryException
CREATE TABLE bad (k int PRIMARY KEY, s int STATIC)
> InvalidQueryException
CREATE TABLE bad (k int, c int STATIC, PRIMARY KEY (k, c))
> InvalidQueryException
CREATE TABLE bad (k nothing PRIMARY KEY)
> InvalidQueryException
CREATE TABLE bad (k int PRIMARY KEY, v list<list<int>>)
> InvalidQueryException
CREATE TABLE bad (k int PRIMARY KEY, v frozen<int>)
> SyntaxError
CREATE TABLE bad (k int PRIMARY KEY, v set<duration>)
> InvalidQueryException
CREATE TABLE bad (k int PRIMARY KEY, v map<int>)
> SyntaxError
CREATE TABLE bad (k int, c int, PRIMARY KEY (k, c)) WITH CLUSTERING ORDER BY (k DESC)
> InvalidQueryException
CREATE TABLE bad (k int, c int, d int, PRIMARY KEY (k, c, d)) WITH CLUSTERING ORDER BY (d DESC, c ASC)
> InvalidQueryException
CREATE TABLE bad (k int PRIMARY KEY) WITH nothing = 1
> SyntaxError
CREATE TABLE bad (k int PRIMARY KEY) WITH comment = 'a' AND comment = 'b'
> SyntaxError
CREATE TABLE bad (k int PRIMARY KEY) WITH default_time_to_live = -1
> InvalidConfigurationInQueryException
CREATE TABLE bad (k int PRIMARY KEY) WITH gc_grace_seconds = 'x'
> SyntaxError
CREATE TABLE bad (k int PRIMARY KEY) WITH compaction = {'a': 'b'}
> InvalidConfigurationInQueryException
CREATE TABLE bad (k int PRIMARY KEY) WITH bloom_filter_fp_chance = 2
> InvalidConfigurationInQueryException
CREATE TABLE missing.t (k int PRIMARY KEY)
> InvalidQueryException
CREATE TABLE "b a d" (k int PRIMARY KEY)
> InvalidConfigurationInQueryException

-- A dropped column's values stay gone when it comes back.
CREATE TABLE changing (p int, c int, v int, PRIMARY KEY (p, c))
INSERT INTO changing (p, c, v) VALUES (1, 1, 1) USING TIMESTAMP 5
ALTER TABLE changing ADD w text
ALTER TABLE changing ADD (x set<int>, s int STATIC)
ALTER TABLE changing ADD w int
> InvalidQueryException
ALTER TABLE changing ADD IF NOT EXISTS w int
ALTER TABLE changing ADD n counter
> InvalidConfigurationInQueryException
UPDATE changing USING TIMESTAMP 6 SET w = 'a', s = 2 WHERE p = 1 AND c = 1
ALTER TABLE changing DROP (v, s)
SELECT * FROM changing
> p int | c int | w text | x set<int>
> 1 | 1 | 'a' | null
ALTER TABLE changing ADD v text
> InvalidQueryException
ALTER TABLE changing ADD v int STATIC
> InvalidQueryException
ALTER TABLE changing ADD (v int, s int STATIC)
SELECT * FROM changing
> p int | c int | s int | v int | w text | x set<int>
> 1 | 1 | null | null | 'a' | null
ALTER TABLE changing DROP c
> InvalidQueryException
ALTER TABLE changing DROP missing
> InvalidQueryException
ALTER TABLE changing DROP IF EXISTS missing
ALTER TABLE changing RENAME c TO d AND p TO q
ALTER TABLE changing RENAME w TO y
> InvalidQueryException
ALTER TABLE changing RENAME d TO w
> InvalidQueryException
ALTER TABLE changing ADD c text
UPDATE changing SET c = 'again' WHERE q = 1 AND d = 1
SELECT * FROM changing WHERE q = 1 AND d > 0
> q int | d int | s int | c text | v int | w text | x set<int>
> 1 | 1 | null | 'again' | null | 'a' | null
ALTER TABLE changing ALTER w TYPE blob
> InvalidQueryException
ALTER TABLE changing WITH comment = 'new' AND default_time_to_live = 10
SELECT comment, default_time_to_live FROM system_schema.tables WHERE keyspace_name = 'on_schema' AND table_name = 'changing'
> comment text | default_time_to_live int
> 'new' | 10
CREATE TABLE timed (k int PRIMARY KEY, v int, w int)
INSERT INTO timed (k, v) VALUES (1, 1) USING TIMESTAMP 10
UPDATE timed USING TIMESTAMP 30 SET v = 2, w = 2 WHERE k = 2
ALTER TABLE timed DROP v USING TIMESTAMP 20
SELECT * FROM timed
> k int | w int
> 1 | null
> 2 | 2
ALTER TABLE timed ADD v int
SELECT * FROM timed
> k int | v int | w int
> 1 | null | null
> 2 | 2 | 2
UPDATE timed USING TIMESTAMP 10 SET w = 3 WHERE k = 3
ALTER TABLE timed DROP w
-- The item outlives its last column, so the row does too.
SELECT k FROM timed WHERE k = 3
> k int
! k int
! 3
ALTER TABLE missing ADD v int
> InvalidQueryException
ALTER TABLE IF EXISTS missing ADD v int
DROP TABLE changing
DROP TABLE changing
> InvalidQueryException
DROP TABLE IF EXISTS changing
DROP TABLE IF EXISTS missing.changing
