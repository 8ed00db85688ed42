// The Node driver, connected as to Cosmos DB: over TLS, and finding the primary of the replica set for itself.
import assert from "node:assert/strict";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { GridFSBucket, MongoClient } from "mongodb";

const { PENTACOSM_KEY, PENTACOSM_MONGO_PORT } = process.env;
const address = `localhost:${encodeURIComponent(PENTACOSM_KEY)}@127.0.0.1:${PENTACOSM_MONGO_PORT}`;
const client = await MongoClient.connect(`mongodb://${address}/?ssl=true&replicaSet=globaldb`, { serverApi: "1" });
const db = client.db("nodeDriver");
const items = db.collection("items");

const result = await items.bulkWrite([
  { insertOne: { document: { _id: 1, n: 1 } } },
  { updateOne: { filter: { _id: 2 }, update: { $set: { n: 2 } }, upsert: true } },
  { updateMany: { filter: {}, update: { $inc: { n: 10 } } } },
  { deleteOne: { filter: { n: 11 } } },
]);
assert.deepEqual([result.insertedCount, result.upsertedCount, result.modifiedCount, result.deletedCount], [1, 1, 2, 1]);

const stream = items.watch([{ $project: { operationType: 1, fullDocument: 1 } }], { maxAwaitTimeMS: 50 });
assert.equal(await stream.tryNext(), null);
await client.withSession((session) => session.withTransaction(() => items.insertOne({ _id: 3 }, { session })));
assert.deepEqual((await stream.next()).fullDocument, { _id: 3 });
await stream.close();

const bucket = new GridFSBucket(db);
const file = Buffer.alloc(600_000, "pentacosm");
await pipeline(Readable.from([file]), bucket.openUploadStream("file"));
assert.deepEqual(await buffer(bucket.openDownloadStreamByName("file")), file);

await db.dropDatabase();
await client.close();
console.log("passed");
