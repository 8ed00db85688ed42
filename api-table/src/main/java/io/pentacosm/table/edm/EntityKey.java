package io.pentacosm.table.edm;

/** An entity's address within its table. */
public record EntityKey(String partitionKey, String rowKey) {}
