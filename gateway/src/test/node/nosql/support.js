import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { CosmosClient } from "@azure/cosmos";

export const endpoint = `https://localhost:${process.env.PENTACOSM_NOSQL_PORT}`;
export const client = new CosmosClient({ endpoint, key: process.env.PENTACOSM_KEY });

export async function newDatabase() {
  return (await client.databases.create({ id: `js-${randomUUID()}` })).database;
}

export async function newContainer(definition = {}) {
  const database = await newDatabase();
  return (await database.containers.create({ id: "items", partitionKey: "/pk", ...definition })).container;
}

export async function ids(container) {
  return (await container.items.query("SELECT VALUE c.id FROM c").fetchAll()).resources.sort();
}

export function assertFails(code, request) {
  return assert.rejects(request, { code });
}
