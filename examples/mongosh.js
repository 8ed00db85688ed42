// mongosh "$PENTACOSM_MONGO" examples/mongosh.js

const people = db.getSiblingDB('demo').people;

people.updateOne({ _id: 'ada', city: 'London' }, { $set: { died: ISODate('1852-11-27') } });
printjson(people.findOne({ _id: 'ada' }));

people
  .aggregate([
    { $match: { born: { $exists: true } } },
    { $group: { _id: '$city', count: { $sum: 1 }, firstBorn: { $min: '$born' } } },
    { $sort: { count: -1 } },
  ])
  .forEach(({ _id, count, firstBorn }) => print(`${_id}: ${count}, the first born in ${firstBorn}`));
