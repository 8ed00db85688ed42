// Mongoose, which creates its collections and indexes at every start, alongside the first writes.
import assert from "node:assert/strict";
import mongoose, { Schema } from "mongoose";

await mongoose.connect(process.env.PENTACOSM_MONGO, { dbName: "mongoose" });
const Author = mongoose.model("Author", new Schema({ email: { type: String, unique: true }, home: { type: [Number], index: "2dsphere" } }));
const postSchema = new Schema(
  { title: { type: String, text: true }, author: { type: Schema.ObjectId, ref: "Author" }, comments: [{ text: String }] },
  { timestamps: true, optimisticConcurrency: true },
);
const Post = mongoose.model("Post", postSchema);

const ann = await Author.create({ email: "ann@example.com", home: [4.9, 52.4] });
await Promise.all([Author.init(), Post.init()]);
await assert.rejects(Author.create({ email: ann.email, home: [0, 0] }), { code: 11000, keyValue: { email: ann.email } });
assert.deepEqual(await Post.syncIndexes(), []);
assert.equal((await Author.findOne().near("home", { center: { type: "Point", coordinates: [5, 52] } })).id, ann.id);

const post = await Post.create({ title: "Running databases", author: ann });
const stale = await Post.findById(post.id);
post.comments.push({ text: "first" });
await post.save();
await assert.rejects(stale.set({ title: "Lost" }).save(), { name: "VersionError" });

const found = await Post.findOne({ $text: { $search: "database" } }).populate("author");
assert.deepEqual([found.author.email, found.comments[0].text], [ann.email, "first"]);

await assert.rejects(
  mongoose.connection.transaction(async (session) => {
    await Post.deleteMany({}, { session });
    throw new Error("changed my mind");
  }),
  /changed my mind/,
);
assert.deepEqual(await Post.aggregate().unwind("comments").count("comments"), [{ comments: 1 }]);

await mongoose.connection.dropDatabase();
await mongoose.disconnect();
console.log("passed");
