package io.pentacosm.table.operations;

import io.pentacosm.core.item.Item;
import io.pentacosm.core.query.ItemCursor;
import io.pentacosm.core.query.ItemReader;
import io.pentacosm.core.query.Selection;
import io.pentacosm.table.edm.Entity;
import io.pentacosm.table.mapping.EntityMapping;
import io.pentacosm.table.mapping.Selections;
import io.pentacosm.table.odata.Filter;
import io.pentacosm.table.odata.QueryOptions;
import io.pentacosm.table.wire.Call;
import io.pentacosm.table.wire.Replies;
import io.pentacosm.table.wire.TableResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** One page of a query. As in the service, a page that takes too long or grows too large ends early. */
final class EntityQuery {
    private static final Duration MAX_PAGE_TIME = Duration.ofSeconds(5);
    private static final long MAX_PAGE_BYTES = 4 << 20;

    /** About what an entity's etag, timestamp and links add to its stored size. */
    private static final int ENTITY_OVERHEAD_BYTES = 200;

    private static final String NEXT_PARTITION_KEY = "NextPartitionKey";
    private static final String NEXT_ROW_KEY = "NextRowKey";

    private final Call call;
    private final EntityMapping mapping;
    private final Filter keyRange;
    private final QueryOptions options;
    private final Selection selection;

    EntityQuery(Call call, EntityMapping mapping, Filter keyRange) {
        this.call = call;
        this.mapping = mapping;
        this.keyRange = keyRange;
        options = QueryOptions.of(call.request());
        selection = new Selections(mapping)
                .of(options.filter().and(keyRange))
                .after(Continuations.get(call.request(), NEXT_PARTITION_KEY));
    }

    /** Reads on to the first match beyond the page, so that the last page has no continuation. */
    TableResponse run(ItemReader reader) {
        long deadlineNanos = System.nanoTime() + MAX_PAGE_TIME.toNanos();
        ItemCursor cursor = reader.select(selection);
        List<Entity> page = new ArrayList<>();
        long bytes = 0;
        byte[] position = cursor.position();
        for (Item item = cursor.next(); item != null; item = cursor.next()) {
            Entity entity = mapping.view(item);
            if (!keyRange.matches(entity::get)) {
                // A position holds its item's keys, which this client may not see.
                continue;
            }
            if (options.filter().matches(entity::get)) {
                if (page.size() == options.top() || bytes >= MAX_PAGE_BYTES) {
                    return continued(page, position);
                }
                page.add(entity);
                bytes += item.sizeInBytes()
                        + ENTITY_OVERHEAD_BYTES
                        + options.selected().stream().mapToInt(String::length).sum();
            }
            position = cursor.position();
            if (System.nanoTime() - deadlineNanos > 0) {
                return continued(page, position);
            }
        }
        return new Replies(call).entities(page, options.selected());
    }

    /** One token holds the whole position, but SDKs expect both. */
    private TableResponse continued(List<Entity> page, byte[] position) {
        TableResponse response = new Replies(call).entities(page, options.selected());
        return Continuations.put(Continuations.put(response, NEXT_PARTITION_KEY, position), NEXT_ROW_KEY, new byte[0]);
    }
}
