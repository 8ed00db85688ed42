// node examples/nosql.mjs, with the NoSQL connection string in PENTACOSM_NOSQL

import { CosmosClient } from '@azure/cosmos';

const people = new CosmosClient(process.env.PENTACOSM_NOSQL).database('demo').container('people');

await people.items.upsert({ id: 'caroline', name: 'Caroline Herschel', city: 'Hanover', born: 1750, field: 'astronomy' });

const { resources, requestCharge } = await people.items
  .query({
    query: 'SELECT VALUE c.name FROM c WHERE c.field = @field ORDER BY c.born',
    parameters: [{ name: '@field', value: 'astronomy' }],
  })
  .fetchAll();
console.log(`Astronomers: ${resources.join(', ')} (${requestCharge} RU)`);
