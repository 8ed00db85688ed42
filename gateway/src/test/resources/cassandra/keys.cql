-- A row per partition.
CREATE TABLE simple (id uuid PRIMARY KEY, message text)
INSERT INTO simple (id, message) VALUES (123e4567-e89b-42d3-a456-426614174000, 'hello')
INSERT INTO simple (id, message) VALUES (923e4567-e89b-42d3-a456-426614174000, 'world')
INSERT INTO simple (id) VALUES (50554d6e-29bb-11e5-b345-feff819cdc9f)
SELECT id, token(id), message FROM simple
> id uuid | system.token(id) bigint | message text
> 923e4567-e89b-42d3-a456-426614174000 | -6639848065743984881 | 'world'
> 123e4567-e89b-42d3-a456-426614174000 | 5526382331501224824 | 'hello'
> 50554d6e-29bb-11e5-b345-feff819cdc9f | 5656618555219578417 | null
SELECT * FROM simple WHERE id = 123e4567-e89b-42d3-a456-426614174000
> id uuid | message text
> 123e4567-e89b-42d3-a456-426614174000 | 'hello'
SELECT * FROM simple WHERE id = 00000000-0000-0000-0000-000000000000
> id uuid | message text
SELECT * FROM simple WHERE id IN (923e4567-e89b-42d3-a456-426614174000, 123e4567-e89b-42d3-a456-426614174000, 923e4567-e89b-42d3-a456-426614174000)
> id uuid | message text
> 123e4567-e89b-42d3-a456-426614174000 | 'hello'
> 923e4567-e89b-42d3-a456-426614174000 | 'world'
SELECT * FROM simple WHERE id IN ()
> id uuid | message text
SELECT * FROM simple WHERE id = null
> InvalidQueryException
INSERT INTO simple (message) VALUES ('no key')
> InvalidQueryException
INSERT INTO simple (id, message) VALUES (null, 'null key')
> InvalidQueryException

-- Rows in clustering order.
CREATE TABLE compound (user text, id int, message text, PRIMARY KEY (user, id))
INSERT INTO compound (user, id, message) VALUES ('theo', 2, 'again')
INSERT INTO compound (user, id, message) VALUES ('theo', -1, 'first')
INSERT INTO compound (user, id, message) VALUES ('théo', 1, 'accent')
INSERT INTO compound (user, id, message) VALUES ('日本語のとても長いパーティションキー', 1, 'long')
INSERT INTO compound (user, id, message) VALUES ('', 1, 'empty')
> InvalidQueryException
INSERT INTO compound (user, message) VALUES ('theo', 'no id')
> InvalidQueryException
INSERT INTO compound (user, id) VALUES ('theo', null)
> InvalidQueryException
SELECT token(user), user, id FROM compound
> system.token(user) bigint | user text | id int
> -3303527577580423609 | 'théo' | 1
> -1935482301064340687 | '日本語のとても長いパーティションキー' | 1
> -1457224325554927207 | 'theo' | -1
> -1457224325554927207 | 'theo' | 2
SELECT * FROM compound WHERE user = 'theo' ORDER BY id DESC
> user text | id int | message text
> 'theo' | 2 | 'again'
> 'theo' | -1 | 'first'
SELECT * FROM compound WHERE user = ''
> InvalidQueryException
SELECT * FROM compound WHERE token(user) > token('theo')
> user text | id int | message text
SELECT * FROM compound WHERE token(user) >= token('theo') AND token(user) <= token('theo')
> user text | id int | message text
> 'theo' | -1 | 'first'
> 'theo' | 2 | 'again'
SELECT * FROM compound WHERE token(user) = token('théo')
> user text | id int | message text
> 'théo' | 1 | 'accent'
SELECT * FROM compound WHERE token(user) > -9223372036854775808 AND token(user) <= 0
> user text | id int | message text
> 'théo' | 1 | 'accent'
> '日本語のとても長いパーティションキー' | 1 | 'long'
> 'theo' | -1 | 'first'
> 'theo' | 2 | 'again'
SELECT * FROM compound WHERE token(user) > 0 AND token(user) <= 9223372036854775807
> user text | id int | message text
SELECT * FROM compound WHERE token(user) > 0 AND token(user) <= -9223372036854775808
> user text | id int | message text
SELECT * FROM compound WHERE token(user) < -9223372036854775808
> user text | id int | message text
> 'théo' | 1 | 'accent'
> '日本語のとても長いパーティションキー' | 1 | 'long'
> 'theo' | -1 | 'first'
> 'theo' | 2 | 'again'
SELECT * FROM compound WHERE token(user) > 100 AND token(user) < -100
> user text | id int | message text
SELECT * FROM compound WHERE token(user) > 0 AND user IN ('theo', 'théo')
> user text | id int | message text
SELECT * FROM compound WHERE token(user) > 0 AND token(user) > 1
> InvalidQueryException
SELECT * FROM compound WHERE token(id) > 0
> InvalidQueryException
SELECT * FROM compound WHERE token(user) > 'theo'
> InvalidQueryException
SELECT * FROM compound WHERE token(user) > null
> InvalidQueryException
SELECT token(id) FROM compound
> InvalidQueryException

-- A partition key of two columns.
CREATE TABLE composite (firstname text, lastname text, id int, PRIMARY KEY ((firstname, lastname), id)) WITH CLUSTERING ORDER BY (id DESC)
INSERT INTO composite (firstname, lastname, id) VALUES ('theo', 'van kraay', 1)
INSERT INTO composite (firstname, lastname, id) VALUES ('theo', 'van kraay', 2)
INSERT INTO composite (firstname, lastname, id) VALUES ('', '', 3)
INSERT INTO composite (firstname, lastname, id) VALUES ('théo', 'ß', 4)
SELECT token(firstname, lastname), firstname, lastname, id FROM composite
> system.token(firstname, lastname) bigint | firstname text | lastname text | id int
> 3173756116788157257 | 'théo' | 'ß' | 4
> 4866665925948061485 | 'theo' | 'van kraay' | 2
> 4866665925948061485 | 'theo' | 'van kraay' | 1
> 9027482631457916009 | empty | empty | 3
SELECT * FROM composite WHERE firstname = 'theo'
> InvalidQueryException
SELECT * FROM composite WHERE firstname = 'theo' ALLOW FILTERING
> firstname text | lastname text | id int
> 'theo' | 'van kraay' | 2
> 'theo' | 'van kraay' | 1
SELECT * FROM composite WHERE firstname IN ('théo', 'theo') AND lastname IN ('ß', 'van kraay')
> firstname text | lastname text | id int
> 'theo' | 'van kraay' | 2
> 'theo' | 'van kraay' | 1
> 'théo' | 'ß' | 4
SELECT * FROM composite WHERE firstname = 'theo' AND lastname > 'a'
> InvalidQueryException
SELECT * FROM composite WHERE firstname = 'theo' AND lastname > 'a' ALLOW FILTERING
> firstname text | lastname text | id int
> 'theo' | 'van kraay' | 2
> 'theo' | 'van kraay' | 1
SELECT * FROM composite WHERE token(lastname, firstname) > 0
> InvalidQueryException
SELECT * FROM composite WHERE token(firstname) > 0
> InvalidQueryException
SELECT DISTINCT firstname, lastname FROM composite
> firstname text | lastname text
> 'théo' | 'ß'
> 'theo' | 'van kraay'
> empty | empty
SELECT DISTINCT firstname FROM composite
> InvalidQueryException
DELETE FROM composite WHERE firstname = 'theo'
> InvalidQueryException
