package io.pentacosm.nosql.sql;

import org.bson.BsonDocument;

/**
 * An item as a query reads it.
 *
 * @param number unique among the query's input. It orders items whose sort keys are equal.
 */
public record InputItem(BsonDocument view, long number) {}
