package io.pentacosm.core.plan;

import io.pentacosm.core.item.Item;
import io.pentacosm.core.layout.Index;
import io.pentacosm.core.query.AccessPath;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiPredicate;

/**
 * A chosen way to read.
 *
 * @param belongs whether a stored item is to be returned at a hit; false for all but one of an item's index entries
 * @param indexes those that it reads
 */
record Plan(
        AccessPath path, boolean ordered, Iterator<Hit> hits, BiPredicate<Hit, Item> belongs, List<Index> indexes) {}
