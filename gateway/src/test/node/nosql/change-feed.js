import assert from "node:assert/strict";
import { test } from "node:test";
import { ChangeFeedMode, ChangeFeedStartFrom } from "@azure/cosmos";
import { client, newContainer } from "./support.js";

async function drain(container, changeFeedStartFrom, changeFeedMode) {
  const feed = container.items.getChangeFeedIterator({ changeFeedStartFrom, changeFeedMode, maxItemCount: 3 });
  const rows = [];
  for (;;) {
    const page = await feed.readNext();
    rows.push(...page.result);
    if (page.statusCode === 304) {
      return { rows, next: ChangeFeedStartFrom.Continuation(page.continuationToken) };
    }
  }
}

test("a continuation of the whole container outlives a split", async () => {
  const container = await newContainer({ throughput: 10000 });
  await container.items.create({ id: "old", pk: "p" });
  const first = await drain(container, ChangeFeedStartFrom.Beginning());
  assert.deepEqual(first.rows.map((row) => row.id), ["old"]);

  const { resource: offer } = await container.readOffer();
  await client.offer(offer.id).replace({ ...offer, content: { offerThroughput: 30000 } });
  const written = [..."abcdefghij"];
  await Promise.all(written.map((id) => container.items.create({ id, pk: id })));
  assert.deepEqual((await drain(container, first.next)).rows.map((row) => row.id).sort(), written);
});

test("all versions of one partition include deletes", async () => {
  const container = await newContainer();
  const { next } = await drain(container, ChangeFeedStartFrom.Now("p"), ChangeFeedMode.AllVersionsAndDeletes);
  await container.items.create({ id: "a", pk: "p" });
  await container.items.create({ id: "other", pk: "q" });
  await container.item("a", "p").delete();
  const { rows } = await drain(container, next, ChangeFeedMode.AllVersionsAndDeletes);
  assert.deepEqual(rows.map((row) => row.metadata.operationType), ["create", "delete"]);
});
