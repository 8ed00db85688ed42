import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFails, ids, newContainer } from "./support.js";

/* global __, getContext */

test("an async procedure imports items, and a failed one imports none", async () => {
  const container = await newContainer();
  const { sproc } = await container.scripts.storedProcedures.create({
    id: "import",
    body: async function (items) {
      const create = (item) =>
        new Promise((resolve, reject) =>
          __.createDocument(__.getSelfLink(), item, (error, created) => (error ? reject(error) : resolve(created))),
        );
      const created = [];
      for (const item of items) {
        created.push((await create(item)).id);
      }
      getContext().getResponse().setBody(created);
    },
  });
  const items = (...names) => [names.map((id) => ({ id, pk: 1 }))];

  assert.deepEqual((await sproc.execute(1, items("a", "b"))).resource, ["a", "b"]);
  await assert.rejects(sproc.execute(1, items("c", "a")), { code: 400, substatus: 409 });
  assert.deepEqual(await ids(container), ["a", "b"]);
});

test("a procedure queries with functions of both kinds", async () => {
  const container = await newContainer();
  for (const n of [1, 2, 3]) {
    await container.items.create({ id: `i${n}`, pk: 1, n });
  }
  await container.scripts.userDefinedFunctions.create({ id: "odd", body: (n) => n % 2 === 1 });
  const { sproc } = await container.scripts.storedProcedures.create({
    id: "prune",
    body: function () {
      __.queryDocuments(__.getSelfLink(), "SELECT VALUE c._self FROM c WHERE udf.odd(c.n)", (error, links) => {
        links.forEach((link) => __.deleteDocument(link));
        __.pluck("n");
      });
    },
  });

  assert.deepEqual((await sproc.execute(1)).resource, [2]);
});

test("a body that does not compile is stored, and refused when it is run", async () => {
  const container = await newContainer();
  const { sproc } = await container.scripts.storedProcedures.create({ id: "bad", body: "function ( {" });
  await assertFails(400, sproc.execute(1));
});
