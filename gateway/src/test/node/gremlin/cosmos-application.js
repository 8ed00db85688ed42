// An application written for Cosmos DB: scripts with bindings, in GraphSON 2, over TLS.
import assert from "node:assert/strict";
import gremlin from "gremlin";

const { Client, auth } = gremlin.driver;
const user = process.argv[2];

function connect(key) {
  return new Client(`wss://localhost:${process.env.PENTACOSM_GREMLIN_PORT}/`, {
    authenticator: new auth.PlainTextSaslAuthenticator(user, key),
    traversalsource: "g",
    rejectUnauthorized: true,
    mimeType: "application/vnd.gremlin-v2.0+json",
  });
}

const client = connect(process.env.PENTACOSM_KEY);
const add = "g.addV(label).property('id', id).property('age', age).property('pk', 'pk')";

// These all leave before the login does.
const added = await Promise.all(
  Array.from({ length: 150 }, (_, age) => client.submit(add, { label: "person", id: `p${age}`, age })),
);
const first = added[0].first();
assert.deepEqual([first.id, first.type, first.properties.age[0].value], ["p0", "vertex", 0]);
assert.ok(added[0].attributes["x-ms-total-request-charge"] > 0);

const edge = await client.submit("g.V(source).addE(relationship).to(g.V(target))", {
  source: "p1",
  relationship: "knows",
  target: "p2",
});
assert.deepEqual([edge.first().outV, edge.first().inV], ["p1", "p2"]);

const ages = await client.submit("g.V().order().by('age', decr).values('age')");
assert.deepEqual(ages.toArray(), Array.from({ length: 150 }, (_, n) => 149 - n));

await assert.rejects(client.submit(add, { label: "person", id: "p1", age: 1 }), (error) => {
  assert.equal(error.statusAttributes["x-ms-status-code"], 409);
  return true;
});
assert.equal((await client.submit("g.V().drop()")).length, 0);
assert.deepEqual((await client.submit("g.E().count()")).toArray(), [0]);
await client.close();

const stranger = connect("d3Jvbmc=");
await assert.rejects(stranger.submit("g.V()"), { statusCode: 401 });
await stranger.close();
console.log("done");
