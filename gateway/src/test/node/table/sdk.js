// @azure/data-tables, unchanged. It merges by POST when the host is named localhost and by PATCH otherwise.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import {
  AzureNamedKeyCredential,
  AzureSASCredential,
  TableClient,
  TableServiceClient,
  TableTransaction,
  generateAccountSas,
  generateTableSas,
  odata,
} from "@azure/data-tables";

const port = process.env.PENTACOSM_TABLE_PORT;
const credential = new AzureNamedKeyCredential("localhost", process.env.PENTACOSM_KEY);
const options = { allowInsecureConnection: true };
let tables = 0;

async function all(iterator) {
  const items = [];
  for await (const item of iterator) items.push(item);
  return items;
}

const withoutSystem = ({ etag, timestamp, "odata.metadata": metadata, ...properties }) => properties;

it("connects by the printed connection string, and pages through tables", async () => {
  const service = TableServiceClient.fromConnectionString(process.env.PENTACOSM_TABLE, options);
  for (const name of ["jslistb", "jslista", "jslistc", "jslista"]) await service.createTable(name);
  await service.deleteTable("jslistc");

  const listed = service.listTables({ queryOptions: { filter: "TableName ge 'jslist' and TableName lt 'jslisu'" } });
  const pages = await all(listed.byPage({ maxPageSize: 1 }));
  assert.deepEqual(pages.map((page) => page.map((table) => table.name)), [["jslista"], ["jslistb"]]);
});

for (const endpoint of [`http://127.0.0.1:${port}`, `https://localhost:${port}`, `http://127.0.0.1:${port}/jsshop`]) {
  describe(endpoint, () => {
    async function newTable() {
      const table = new TableClient(endpoint, `jstable${tables++}`, credential, options);
      await table.createTable();
      return table;
    }

    it("keeps every type", async () => {
      const table = await newTable();
      const plain = {
        partitionKey: "p",
        rowKey: "r",
        text: "é😀",
        flag: false,
        small: 7,
        real: 0.1,
        millis: 1700000000000,
        big: 9223372036854775807n,
        date: new Date("2020-01-02T03:04:05.006Z"),
        bytes: Buffer.from([0, 255]),
        guid: { type: "Guid", value: "c9da6455-213d-42c9-9a79-3e9149a57833" },
      };
      const precise = { type: "DateTime", value: "2020-01-02T03:04:05.1234567Z" };
      const infinite = { type: "Double", value: "-Infinity" };
      await table.createEntity(plain);
      await table.createEntity({ partitionKey: "p", rowKey: "typed", precise, infinite });

      assert.deepEqual(withoutSystem(await table.getEntity("p", "r")), plain);
      const typed = await table.getEntity("p", "typed", { disableTypeConversion: true });
      assert.deepEqual([typed.precise, typed.infinite], [precise, infinite]);
    });

    it("merges, replaces and deletes under etags", async () => {
      const table = await newTable();
      const key = { partitionKey: "it's 100%", rowKey: "a,b)=日本" };
      const first = await table.upsertEntity({ ...key, a: 1 }, "Merge");
      const second = await table.updateEntity({ ...key, b: 2 }, "Merge", { etag: first.etag });
      assert.deepEqual(withoutSystem(await table.getEntity(key.partitionKey, key.rowKey)), { ...key, a: 1, b: 2 });

      await assert.rejects(table.updateEntity(key, "Replace", { etag: first.etag }), { statusCode: 412 });
      const third = await table.updateEntity({ ...key, c: 3 }, "Replace", { etag: second.etag });
      assert.deepEqual(withoutSystem(await table.getEntity(key.partitionKey, key.rowKey)), { ...key, c: 3 });

      await table.deleteEntity(key.partitionKey, key.rowKey, { etag: third.etag });
      await assert.rejects(table.getEntity(key.partitionKey, key.rowKey), { statusCode: 404 });
    });

    it("pages across empty keys, and resumes from a saved token", async () => {
      const table = await newTable();
      const keys = [["", ""], ["", "é"], ["a", ""], ["é", "b"]];
      for (const [partitionKey, rowKey] of keys) await table.createEntity({ partitionKey, rowKey, at: new Date(5) });
      const list = () => table.listEntities({ queryOptions: { filter: odata`at lt ${new Date(6)}` } });
      const keysOf = (pages) => pages.flat().map((entity) => [entity.partitionKey, entity.rowKey]);

      const pages = await all(list().byPage({ maxPageSize: 1 }));
      assert.deepEqual(keysOf(pages), keys);
      const rest = await all(list().byPage({ continuationToken: pages[1].continuationToken }));
      assert.deepEqual(keysOf(rest), keys.slice(2));
    });

    it("commits a transaction whole or not at all", async () => {
      const table = await newTable();
      const row = (rowKey, more) => ({ partitionKey: "p {é}", rowKey, ...more });
      await table.submitTransaction(["1", "2", "3"].map((rowKey) => ["create", row(rowKey, { a: 1 })]));
      const transaction = new TableTransaction();
      transaction.updateEntity(row("1", { b: 2 }), "Merge");
      transaction.upsertEntity(row("2", { b: 2 }), "Replace");
      transaction.deleteEntity("p {é}", "3");
      const done = await table.submitTransaction(transaction.actions);
      assert.deepEqual(done.subResponses.map((part) => part.status), [204, 204, 204]);
      assert.equal(done.subResponses[0].etag, (await table.getEntity("p {é}", "1")).etag);

      const failing = table.submitTransaction([["create", row("4")], ["create", row("1")]]);
      await assert.rejects(failing, { statusCode: 409, code: "EntityAlreadyExists", message: /^1:/ });
      const left = await all(table.listEntities());
      assert.deepEqual(left.map(withoutSystem), [row("1", { a: 1, b: 2 }), row("2", { b: 2 })]);
    });
  });
}

it("honours the signatures that it makes", async () => {
  const endpoint = `http://127.0.0.1:${port}`;
  const signedBy = (signature) => new TableClient(endpoint, "jsSigned", new AzureSASCredential(signature), options);
  const owner = signedBy(generateAccountSas(credential, { permissions: { write: true, add: true } }));
  await owner.createTable();
  await owner.submitTransaction([["create", { partitionKey: "a", rowKey: "1" }]]);
  await owner.createEntity({ partitionKey: "b", rowKey: "1" });

  const reader = signedBy(generateTableSas("jsSigned", credential, { permissions: { query: true }, startPartitionKey: "b" }));
  assert.deepEqual((await all(reader.listEntities())).map((entity) => entity.partitionKey), ["b"]);
  await assert.rejects(reader.deleteEntity("b", "1"), { statusCode: 403 });
});
