package io.pentacosm.nosql.sql;

import java.util.List;
import org.bson.BsonValue;

/** The variables of one run. The compiler gives each alias, group key and aggregate a slot. */
final class Frame {
    final Environment environment;
    final BsonValue[] slots;

    /** The items that the query's first source reads. */
    Iterable<InputItem> input = List.of();

    /** The number of the item being read. */
    long itemNumber;

    /** How many results of that item have been given a sort key. */
    long resultsOfItem;

    Frame(Environment environment, int slotCount) {
        this.environment = environment;
        slots = new BsonValue[slotCount];
    }
}
