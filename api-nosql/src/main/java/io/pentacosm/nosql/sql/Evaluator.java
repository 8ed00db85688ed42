package io.pentacosm.nosql.sql;

import org.bson.BsonValue;

/** A compiled expression. */
@FunctionalInterface
interface Evaluator {
    BsonValue evaluate(Frame frame);
}
