// node examples/table.mjs, with the Table connection string in PENTACOSM_TABLE

import { odata, TableClient } from '@azure/data-tables';

// Tables live in the database TablesDB. To reach another, put its name at the end of the endpoint.
const connectionString = process.env.PENTACOSM_TABLE.replace(/\/;$/, '/demo;');
const people = TableClient.fromConnectionString(connectionString, 'people', { allowInsecureConnection: true });

await people.updateEntity({ partitionKey: 'London', rowKey: 'michael', unit: 'farad' }, 'Merge');

const filter = odata`PartitionKey eq ${'London'} and born eq ${1791}`;
for await (const { rowKey, name, unit } of people.listEntities({ queryOptions: { filter } })) {
  console.log(`${rowKey}: ${name}${unit ? `, of the ${unit}` : ''}`);
}
