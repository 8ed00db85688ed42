import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFails, ids, newContainer } from "./support.js";

const create = (id, pk) => ({ operationType: "Create", resourceBody: { id, pk } });

test("a patch comes bare or with a condition", async () => {
  const container = await newContainer();
  await container.items.create({ id: "a", pk: "p", n: 1 });
  const item = container.item("a", "p");
  const operations = [{ op: "incr", path: "/n", value: 1 }];
  assert.equal((await item.patch(operations)).resource.n, 2);
  assert.equal((await item.patch({ operations, condition: "from c where c.n = 2" })).resource.n, 3);
  await assertFails(412, item.patch({ operations, condition: "from c where c.n = 2" }));
});

test("a batch is whole or nothing", async () => {
  const container = await newContainer();
  const patch = { operationType: "Patch", id: "a", resourceBody: { operations: [{ op: "set", path: "/n", value: 1 }] } };
  const done = await container.items.batch([create("a", "p"), patch, { operationType: "Read", id: "a" }], "p");
  assert.deepEqual(done.result.map((each) => each.statusCode), [201, 200, 200]);
  assert.equal(done.result[2].resourceBody.n, 1);

  const failed = await container.items.batch([create("b", "p"), create("a", "p")], "p");
  assert.deepEqual([failed.code, ...failed.result.map((each) => each.statusCode)], [207, 424, 409]);
  assert.deepEqual(await ids(container), ["a"]);
});

for (const version of [1, 2]) {
  test(`bulk operations are routed by version ${version} of the hash`, async () => {
    const container = await newContainer({ throughput: 30000, partitionKey: { paths: ["/pk"], version } });
    const keys = [null, true, ...Array(150).keys(), "é"];
    const operations = keys.map((partitionKey, n) => ({ ...create(`i${n}`, partitionKey), partitionKey }));
    const results = await container.items.executeBulkOperations(operations);
    assert.deepEqual(new Set(results.map((each) => each.response.statusCode)), new Set([201]));

    const older = await container.items.bulk([create("i0", null), create("new", "p")], { continueOnError: true });
    assert.deepEqual(older.map((each) => each.statusCode), [409, 201]);
    assert.equal((await ids(container)).length, keys.length + 1);
  });
}

test("a hierarchical key is read whole, queried by prefix and deleted", async () => {
  const container = await newContainer({ partitionKey: { paths: ["/a", "/b"], kind: "MultiHash", version: 2 } });
  await Promise.all([["x", 1], ["x", 2], ["y", 1]].map(([a, b]) => container.items.create({ id: a + b, a, b })));
  assert.equal((await container.item("x2", ["x", 2]).read()).statusCode, 200);
  const query = container.items.query("SELECT VALUE c.id FROM c", { partitionKey: ["x"] });
  assert.deepEqual((await query.fetchAll()).resources.sort(), ["x1", "x2"]);
  await container.deleteAllItemsForPartitionKey(["x", 1]);
  assert.deepEqual(await ids(container), ["x2", "y1"]);
});
