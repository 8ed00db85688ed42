// An application written for TinkerPop: bytecode, strategies and transactions, in both current formats.
import assert from "node:assert/strict";
import gremlin from "gremlin";
import { PartitionStrategy } from "gremlin/lib/process/traversal-strategy.js";

const { DriverRemoteConnection, auth } = gremlin.driver;
const { AnonymousTraversalSource, P, cardinality, merge, statics: __, t } = gremlin.process;

for (const mimeType of ["application/vnd.graphbinary-v1.0", "application/vnd.gremlin-v3.0+json"]) {
  const connection = new DriverRemoteConnection(process.env.PENTACOSM_GREMLIN, {
    authenticator: new auth.PlainTextSaslAuthenticator(process.argv[2], process.env.PENTACOSM_KEY),
    mimeType,
  });
  const g = AnonymousTraversalSource.traversal().withRemote(connection);
  await g.V().drop().iterate();

  const born = new Date("1815-12-10T00:00:00Z");
  const { value: ada } = await g.addV("person").property(t.id, "ada").property("pk", "uk").property("born", born).next();
  assert.deepEqual([ada.id, ada.label], ["ada", "person"]);
  assert.deepEqual(await g.V().has("born", P.lt(new Date())).values("born").toList(), [born]);

  const upsert = () => g.mergeV(new Map([[t.id, "bo"], ["pk", "no"]])).option(merge.onMatch, { seen: true }).iterate();
  await Promise.all([upsert(), upsert(), upsert()]);
  await g.V("bo").property(cardinality.list, "tag", "a").property(cardinality.list, "tag", "b").iterate();
  await g.V(ada).addE("knows").to(__.V("bo")).iterate();
  assert.deepEqual(await g.V("ada").out().has("seen", true).values("tag").toList(), ["a", "b"]);

  const norway = g.withStrategies(new PartitionStrategy({ partitionKey: "pk", readPartitions: ["no"] }));
  assert.deepEqual(await norway.V().id().toList(), ["bo"]);

  for (const [ending, count] of [["rollback", 2], ["commit", 3]]) {
    const tx = g.tx();
    await tx.begin().addV("city").iterate();
    assert.equal((await g.V().count().next()).value, 2);
    await tx[ending]();
    assert.equal((await g.V().count().next()).value, count);
  }

  await assert.rejects(g.V().map(() => "it.get()").toList(), /Lambdas are not supported/);
  await connection.close();
}
console.log("done");
