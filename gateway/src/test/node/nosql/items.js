import assert from "node:assert/strict";
import { test } from "node:test";
import { CosmosClient } from "@azure/cosmos";
import { assertFails, client, endpoint, ids, newContainer, newDatabase } from "./support.js";

test("databases and containers are listed, queried and dropped", async () => {
  const database = await newDatabase();
  await assertFails(409, client.databases.create({ id: database.id }));
  const query = { query: "SELECT * FROM r WHERE r.id = @id", parameters: [{ name: "@id", value: database.id }] };
  assert.equal((await client.databases.query(query).fetchAll()).resources.length, 1);

  const { container } = await database.containers.createIfNotExists({ id: "a b", partitionKey: "/pk" });
  assert.deepEqual((await database.containers.readAll().fetchAll()).resources.map((each) => each.id), ["a b"]);
  await container.delete();
  await assertFails(404, container.read());
  await database.delete();
  await assertFails(404, database.read());
});

test("an item is created, read, replaced, upserted and deleted", async () => {
  const container = await newContainer();
  const { resource: created, statusCode } = await container.items.create({ id: "é 1", pk: "日本", n: 1 });
  assert.equal(statusCode, 201);
  const item = container.item("é 1", "日本");
  assert.deepEqual((await item.read()).resource, created);

  const ifUnchanged = { accessCondition: { type: "IfMatch", condition: created._etag } };
  assert.equal((await item.replace({ ...created, n: 2 }, ifUnchanged)).resource.n, 2);
  await assertFails(412, item.replace(created, ifUnchanged));
  assert.equal((await container.items.upsert({ ...created, n: 3 })).statusCode, 200);
  assert.equal((await item.delete()).statusCode, 204);
  assert.equal((await item.read()).statusCode, 404);
});

test("a missing partition key is not null", async () => {
  const container = await newContainer();
  await container.items.create({ id: "a", which: "missing" });
  await container.items.create({ id: "a", pk: null, which: "null" });
  assert.equal((await container.item("a", undefined).read()).resource.which, "missing");
  assert.equal((await container.item("a", null).read()).resource.which, "null");
});

test("a filtered scan resumes from its continuation token", async () => {
  const container = await newContainer({ throughput: 30000 });
  await Promise.all([...Array(10).keys()].map((n) => container.items.create({ id: `i${n}`, pk: n, n })));
  const found = [];
  let continuationToken;
  do {
    const options = { maxItemCount: 3, continuationToken };
    const page = await container.items.query("SELECT VALUE c.n FROM c WHERE c.n > 1", options).fetchNext();
    assert.ok(page.resources.length <= 3);
    found.push(...page.resources);
    continuationToken = page.continuationToken;
  } while (continuationToken);
  assert.deepEqual(found.sort(), [2, 3, 4, 5, 6, 7, 8, 9]);
});

test("a wrong key, a read-only key and an oversized item change nothing", async () => {
  const container = await newContainer();
  const withKey = (key) => new CosmosClient({ endpoint, key }).database(container.database.id).container(container.id);
  await assertFails(401, withKey(btoa("wrong")).items.create({ id: "a", pk: "p" }));
  await assertFails(401, withKey(process.env.PENTACOSM_READ_ONLY_KEY).items.create({ id: "a", pk: "p" }));
  await assertFails(413, container.items.create({ id: "a", pk: "p", text: "x".repeat(3 << 20) }));
  assert.deepEqual(await ids(withKey(process.env.PENTACOSM_READ_ONLY_KEY)), []);
});
