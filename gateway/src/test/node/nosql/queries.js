import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertFails, newContainer } from "./support.js";

const { items, cases } = JSON.parse(readFileSync(new URL("../../resources/nosql/queries.json", import.meta.url)));
const container = await newContainer({ throughput: 30000 });
for (const item of items) {
  await container.items.create(item);
}

const sorted = (results) => results.map((result) => JSON.stringify(result)).sort();

// Left alone, the SDK lets the server answer across ranges. With a plan, it merges the ranges itself.
for (const forceQueryPlan of [false, true]) {
  for (const { query, parameters, expect, expectAnyOrder, notFor } of cases) {
    const skip = forceQueryPlan && notFor?.["js-plan"];
    test(`${query}${forceQueryPlan ? " (planned)" : ""}`, { skip }, async () => {
      const options = { maxItemCount: 2, forceQueryPlan };
      const { resources } = await container.items.query({ query, parameters }, options).fetchAll();
      if (expect) {
        assert.deepEqual(resources, expect);
      } else {
        assert.deepEqual(sorted(resources), sorted(expectAnyOrder));
      }
    });
  }
}

test("a new iterator resumes from a continuation token", async () => {
  const query = "SELECT VALUE c.n FROM c ORDER BY c.n";
  const { continuationToken } = await container.items.query(query, { maxItemCount: 5 }).fetchNext();
  const { resources } = await container.items.query(query, { maxItemCount: 2, continuationToken }).fetchNext();
  assert.deepEqual(resources, [5, 6]);
});

test("query and index metrics are read", async () => {
  const options = { populateQueryMetrics: true, populateIndexMetrics: true };
  const page = await container.items.query("SELECT * FROM c WHERE c.n = 3", options).fetchNext();
  assert.equal(Object.values(page.queryMetrics)[0].retrievedDocumentCount, 1);
  assert.equal(JSON.parse(page.indexMetrics).UtilizedIndexes.SingleIndexes[0].IndexSpec, "/n/?");
});

test("a bad query is refused", async () => {
  await assertFails(400, container.items.query("SELECT * FORM c").fetchAll());
});
