package io.pentacosm.nosql.item;

import io.pentacosm.core.item.ItemKey;
import io.pentacosm.core.query.ItemWriter;
import java.util.function.Function;

/** A step that has been checked and addressed, and can run, perhaps more than once, in any transaction. */
public record Action(ItemKey key, Function<ItemWriter, Outcome> work) {}
