package io.pentacosm.core.query;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Streams;
import io.pentacosm.core.item.Item;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The items of a selection, pulled one by one and read from the store in growing pages. It holds no resource, so it needs
 * no closing, but it is for one thread at a time, and for as long as the reader that made it lasts.
 */
public interface ItemCursor {
    /** The next live item, or null at the end. May block. */
    @Nullable
    Item next();

    /**
     * Where to resume so as to get what follows the item last returned, on any server and after restarts. Before the
     * first item, this is where the cursor began.
     */
    byte[] position();

    /** Whether the items come in the order asked for. */
    boolean ordered();

    AccessPath path();

    /** How many index entries have been read. */
    long entriesRead();

    /** How many items have been loaded, returned or not. */
    long itemsRead();

    /** The remaining items. */
    default Stream<Item> stream() {
        return Streams.stream(new AbstractIterator<Item>() {
            @Override
            protected @Nullable Item computeNext() {
                Item item = ItemCursor.this.next();
                return item == null ? endOfData() : item;
            }
        });
    }
}
