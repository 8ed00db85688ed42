-- cqlsh localhost 10350 -u localhost -p "$PENTACOSM_KEY" -f examples/cqlsh.cql

-- The container has no schema, so each of its fields is a column.
DESCRIBE TABLE demo.people;

UPDATE demo.people SET field = 'number theory' WHERE city = 'Paris' AND id = 'sophie';

SELECT name, born, field FROM demo.people WHERE city = 'Paris';
