package io.pentacosm.mongo.aggregation.window;

import org.bson.BsonValue;

/** One output's computation over one partition. It is asked for each position in turn. */
@FunctionalInterface
interface WindowFunction {
    BsonValue at(long position);

    /** The first position that may still be read, once this one has been computed. */
    default long earliestNeeded(long position) {
        return position;
    }
}
