// The Node.js driver, unchanged, over TLS as Azure's quickstart connects.
import assert from "node:assert/strict";
import cassandra from "cassandra-driver";

const { types, mapping, concurrent } = cassandra;
const keyspace = process.argv[2];
const client = new cassandra.Client({
  contactPoints: [`127.0.0.1:${process.env.PENTACOSM_CASSANDRA_PORT}`],
  localDataCenter: "datacenter1",
  credentials: { username: "localhost", password: process.env.PENTACOSM_KEY },
  sslOptions: { servername: "localhost" },
  socketOptions: { connectTimeout: 60000, readTimeout: 60000 },
});
const prepare = { prepare: true };

await client.execute(
  `CREATE KEYSPACE ${keyspace} WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 1}`,
);
await client.execute(`USE ${keyspace}`);
await client.execute("CREATE TYPE address (street text, zip int)");
await client.execute(`CREATE TABLE posts (
  user text, id int, at timeuuid, home frozen<address>, tags set<text>, votes map<text, bigint>, price decimal,
  span duration, place tuple<float, float>, embedding vector<float, 2>, PRIMARY KEY (user, id))`);

const table = await client.metadata.getTable(keyspace, "posts");
assert.deepEqual(table.partitionKeys.map((column) => column.name), ["user"]);
assert.deepEqual(table.clusteringOrder, ["ASC"]);
assert.equal((await client.metadata.getUdt(keyspace, "address")).fields.length, 2);

const at = types.TimeUuid.now();
await client.execute(
  `INSERT INTO posts (user, id, at, home, tags, votes, price, span, place, embedding)
   VALUES (:user, :id, :at, :home, :tags, :votes, :price, :span, :place, :embedding)`,
  {
    user: "théo",
    id: 0,
    at,
    home: { street: "High Street", zip: 1 },
    tags: ["b", "a"],
    votes: { up: types.Long.fromString("9007199254740993") },
    price: types.BigDecimal.fromString("1.10"),
    span: types.Duration.fromString("1mo2d"),
    place: new types.Tuple(1.5, -2),
    embedding: new Float32Array([1, 0.5]),
  },
  prepare,
);
const row = (await client.execute("SELECT * FROM posts WHERE user = ? AND id = ?", ["théo", 0], prepare)).first();
assert.ok(row.at.equals(at));
assert.deepEqual(row.home, { street: "High Street", zip: 1 });
assert.deepEqual(row.tags, ["a", "b"]);
assert.deepEqual([row.votes.up, row.price, row.span].map(String), ["9007199254740993", "1.10", "1mo2d"]);
assert.deepEqual(row.place.values(), [1.5, -2]);
assert.deepEqual([...row.embedding], [1, 0.5]);

const token = (await client.execute("SELECT token(user) AS hash FROM posts")).first().hash;
assert.equal(token.toString(), client.metadata.newToken(Buffer.from("théo")).toString());

const insert = "INSERT INTO posts (user, id) VALUES (?, ?)";
await concurrent.executeConcurrent(client, insert, Array.from({ length: 200 }, (_, id) => ["ada", id]));
await client.batch([200, 201].map((id) => ({ query: insert, params: ["ada", id] })), prepare);
const ids = [];
for await (const each of await client.execute("SELECT id FROM posts WHERE user = 'ada'", [], { fetchSize: 30 })) {
  ids.push(each.id);
}
assert.deepEqual(ids, [...Array(202).keys()]);

const posts = new mapping.Mapper(client, { models: { Post: { tables: ["posts"], keyspace } } }).forModel("Post");
assert.equal((await posts.insert({ user: "ada", id: 0 }, { ifNotExists: true })).wasApplied(), false);
assert.equal((await posts.find({ user: "ada", id: mapping.q.gte(199) })).toArray().length, 3);

await assert.rejects(client.execute("SELECT * FROM posts WHERE id = 1"), { code: types.responseErrorCodes.invalid });
await assert.rejects(client.execute("SELEKT"), { code: types.responseErrorCodes.syntaxError });
await client.shutdown();
console.log("done");
