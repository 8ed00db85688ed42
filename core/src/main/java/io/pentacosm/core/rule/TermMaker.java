package io.pentacosm.core.rule;

import io.pentacosm.core.item.Item;
import java.util.List;
import org.bson.BsonValue;

/** Decides what an index holds for an item. It must always give the same terms for the same item. */
@FunctionalInterface
public interface TermMaker {
    /** Tuples with one plain value for each of the index's fields; none to leave the item out. May refuse the item. */
    List<List<BsonValue>> terms(Item item);
}
