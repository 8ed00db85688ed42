import assert from "node:assert/strict";
import { test } from "node:test";
import { CosmosClient } from "@azure/cosmos";
import { assertFails, client, endpoint, ids, newContainer } from "./support.js";

test("a container's definition is written back with a change", async () => {
  const container = await newContainer({ uniqueKeyPolicy: { uniqueKeys: [{ paths: ["/email"] }] } });
  const { resource: before } = await container.read();
  const { resource: after } = await container.replace({ ...before, defaultTtl: 60 });
  assert.deepEqual({ ...after, _etag: 0, _ts: 0 }, { ...before, defaultTtl: 60, _etag: 0, _ts: 0 });
  assert.deepEqual((await container.conflicts.readAll().fetchAll()).resources, []);
});

test("raising an offer splits the container", async () => {
  const container = await newContainer({ maxThroughput: 4000 });
  await container.items.create({ id: "a", pk: "p" });
  const { resource: offer } = await container.readOffer();
  assert.equal(offer.content.offerAutopilotSettings.maxThroughput, 4000);
  offer.content.offerAutopilotSettings.maxThroughput = 20000;
  await client.offer(offer.id).replace(offer);
  assert.equal((await container.readPartitionKeyRanges().fetchAll()).resources.length, 2);
  assert.deepEqual(await ids(container), ["a"]);
});

test("writes past the throughput are throttled and change nothing", async () => {
  const container = await newContainer({ throughput: 400 });
  const impatient = new CosmosClient({
    endpoint,
    key: process.env.PENTACOSM_KEY,
    connectionPolicy: { retryOptions: { maxRetryAttemptCount: 0 } },
  }).database(container.database.id).container(container.id);
  // Each of these costs more than two seconds of the throughput.
  const text = "x".repeat(1_900_000);
  let written = 0;
  await assert.rejects(
    async () => {
      for (; written < 20; written++) {
        await impatient.items.create({ id: `i${written}`, pk: "p", text });
      }
    },
    (error) => error.code === 429 && error.substatus === 3200 && error.retryAfterInMs > 0,
  );
  assert.equal((await ids(container)).length, written);
});

test("a client with a permission's token reads and cannot write", async () => {
  const container = await newContainer();
  await container.items.create({ id: "a", pk: "p" });
  const { user } = await container.database.users.upsert({ id: "ann" });
  const { resource } = await user.permissions.create({ id: "read", permissionMode: "read", resource: container.url });
  const limited = new CosmosClient({ endpoint, resourceTokens: { [container.url]: resource._token, items: resource._token } })
    .database(container.database.id)
    .container(container.id);
  assert.equal((await limited.item("a", "p").read()).statusCode, 200);
  assert.deepEqual(await ids(limited), ["a"]);
  await assertFails(403, limited.item("a", "p").delete());
});
