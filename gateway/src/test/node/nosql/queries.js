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

test("computed properties are read by name, and are no part of the item", async () => {
  const computedProperties = [{ name: "cp_name", query: "SELECT VALUE LOWER(c.name) FROM c" }];
  const people = await newContainer({ computedProperties });
  await people.items.create({ id: "1", name: "Zoe", cp_name: "stored" });
  await people.items.create({ id: "2", name: "ada" });
  const results = async (query) => (await people.items.query(query).fetchAll()).resources;

  assert.deepEqual(await results("SELECT VALUE c.cp_name FROM c ORDER BY c.cp_name"), ["ada", "zoe"]);
  assert.deepEqual((await results("SELECT * FROM c WHERE c.cp_name = 'ada'")).map((item) => item.cp_name), [undefined]);
  await assertFails(400, newContainer({ computedProperties: [{ name: "x", query: "SELECT VALUE RAND() FROM c" }] }));
});

test("the container's policies say what shapes and vectors mean", async () => {
  const places = await newContainer({
    geospatialConfig: { type: "Geometry" },
    vectorEmbeddingPolicy: {
      vectorEmbeddings: [{ path: "/v", dataType: "float32", dimensions: 2, distanceFunction: "euclidean" }],
    },
  });
  await places.items.create({ id: "far", v: [9, 0], at: { type: "Point", coordinates: [300, 400] } });
  await places.items.create({ id: "near", v: [1, 1], at: { type: "Point", coordinates: [3, 4] } });
  const query = `SELECT VALUE ST_DISTANCE(c.at, {type: "Point", coordinates: [0, 0]}) FROM c
    ORDER BY VectorDistance(c.v, [1, 0])`;

  assert.deepEqual((await places.items.query(query).fetchAll()).resources, [5, 500]);
});

test("a bad query is refused", async () => {
  await assertFails(400, container.items.query("SELECT * FORM c").fetchAll());
});
