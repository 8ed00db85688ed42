package io.pentacosm.mongo.aggregation;

import static io.pentacosm.mongo.error.ErrorCode.QUERY_EXCEEDED_MEMORY_LIMIT_NO_DISK_USE_ALLOWED;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Iterables;
import io.pentacosm.mongo.catalog.Namespace;
import io.pentacosm.mongo.execution.DocumentStream;
import io.pentacosm.mongo.execution.Lookahead;
import io.pentacosm.mongo.execution.QueryContext;
import io.pentacosm.mongo.execution.Row;
import io.pentacosm.mongo.expression.Expression;
import io.pentacosm.mongo.expression.Footprint;
import io.pentacosm.mongo.read.DataAccess;
import io.pentacosm.mongo.value.ValueKey;
import java.util.LinkedHashMap;
import java.util.Map;
import org.bson.BsonNull;
import org.bson.BsonValue;

/**
 * Groups rows in a hash table. Once that is full, the remaining rows are sorted by key, on disk if need be, and each
 * run of one key continues its group from the table or starts one. So no accumulator has to merge partial results.
 */
record Group(Expression key, GroupFields fields, QueryContext context) implements Stage {
    /** Well under the budget, so that many groupings that may spill can run at once. */
    private static final long TABLE_BYTES = 24L * 1024 * 1024;

    private static final int ENTRY_BYTES = 150;

    @Override
    public DocumentStream apply(DocumentStream input, DataAccess data, Namespace namespace) {
        return input.whenPulled(rows -> {
            Map<ValueKey, GroupFields.State> table = new LinkedHashMap<>();
            return fill(table, rows) ? results(table) : overflow(table, rows).followedBy(() -> results(table));
        });
    }

    private BsonValue keyOf(Row row) {
        return requireNonNullElse(key.evaluate(row), BsonNull.VALUE);
    }

    /** True if the table took every row. */
    private boolean fill(Map<ValueKey, GroupFields.State> table, DocumentStream rows) {
        long room = context.allowDiskUse() ? TABLE_BYTES : QueryContext.MEMORY_BUDGET_BYTES;
        while (room >= 0) {
            Row row = rows.next();
            if (row == null) {
                return true;
            }
            BsonValue id = keyOf(row);
            ValueKey hashed = context.order().key(id);
            GroupFields.State group = table.get(hashed);
            if (group == null) {
                group = fields.start(id);
                table.put(hashed, group);
                room -= ENTRY_BYTES + Footprint.of(id);
            } else {
                room += group.bytes();
            }
            group.add(row);
            room -= group.bytes();
        }
        if (!context.allowDiskUse()) {
            throw QUERY_EXCEEDED_MEMORY_LIMIT_NO_DISK_USE_ALLOWED.error(
                    "Exceeded memory limit for $group, but didn't allow external spilling; pass allowDiskUse:true to opt in");
        }
        return false;
    }

    private DocumentStream overflow(Map<ValueKey, GroupFields.State> table, DocumentStream rows) {
        Lookahead sorted = GroupFields.sorted(rows.map(row -> fields.packed(keyOf(row), row)), context);
        return sorted.pipe(() -> {
            Row first = sorted.peek();
            if (first == null) {
                return null;
            }
            BsonValue id = GroupFields.keyOf(first);
            GroupFields.State begun = table.remove(context.order().key(id));
            GroupFields.State group = begun != null ? begun : fields.start(id);
            sorted.takeWhile(row -> context.order().equal(GroupFields.keyOf(row), id), group::addPacked);
            return group.result(group.key());
        });
    }

    private static DocumentStream results(Map<ValueKey, GroupFields.State> table) {
        return DocumentStream.ofRows(
                Iterables.transform(Iterables.consumingIterable(table.values()), group -> group.result(group.key())));
    }
}
