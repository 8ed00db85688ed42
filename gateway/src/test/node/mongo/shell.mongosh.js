// A session in mongosh, which supplies `db` and awaits each call itself.
const assert = require("node:assert");
const same = (actual, expected) => assert.equal(EJSON.stringify(actual), EJSON.stringify(expected));

const shop = db.getSiblingDB("mongosh");
same(db.version(), "7.0.0");
shop.orders.insertMany(Array.from({ length: 250 }, (_, n) => ({ _id: n, total: n % 10 })));
same(shop.getCollectionNames(), ["orders"]);
same(shop.orders.find({ total: { $gte: 5 } }).toArray().length, 125);
same(shop.orders.updateMany({ total: 0 }, { $set: { free: true } }).modifiedCount, 25);
same(shop.orders.findOne({ _id: 10 }), { _id: 10, total: 0, free: true });
same(shop.orders.deleteMany({ free: true }).deletedCount, 25);
same(shop.orders.countDocuments({}), 225);
same(shop.orders.estimatedDocumentCount(), 225);
same(shop.orders.createIndex({ total: 1 }), "total_1");
same(shop.orders.find({ total: 3 }).explain("executionStats").executionStats.totalDocsExamined, 25);
same(shop.orders.stats().nindexes, 2);
same(shop.stats().objects.toNumber(), 225);
same(shop.orders.aggregate([{ $sortByCount: "$total" }, { $count: "groups" }]).toArray(), [{ groups: 9 }]);
shop.createView("large", "orders", [{ $match: { total: 9 } }]);
same(shop.large.distinct("total"), [9]);
same(rs.status().set, "globaldb");
same(db.serverStatus().process, "pentacosm");
same(db.currentOp().inprog.length > 0, true);

const session = db.getMongo().startSession();
session.startTransaction();
session.getDatabase("mongosh").orders.deleteMany({});
session.abortTransaction();
same(shop.orders.countDocuments({}), 225);
shop.dropDatabase();
print("passed");
