package io.pentacosm.cassandra.storage;

import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import io.pentacosm.cassandra.mapping.ItemRow;
import io.pentacosm.cassandra.row.Row;
import io.pentacosm.cassandra.schema.Columns;
import io.pentacosm.cassandra.select.RowCursor;
import io.pentacosm.cassandra.select.Tokens;
import io.pentacosm.cassandra.type.Parts;
import io.pentacosm.cassandra.type.Value;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.placement.Murmur3Token;
import io.pentacosm.core.query.ItemCursor;
import io.pentacosm.core.query.Order;
import io.pentacosm.core.query.Selection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads a range of tokens, and weaves in the partitions that have only static columns. */
final class ScanCursor implements RowCursor {
    /** Reading past a few unwanted rows is cheaper than opening a new cursor behind them. */
    private static final int SKIPS_BEFORE_JUMP = 32;

    /** A partition's place in the table. */
    private record Place(long token, Value routingKey) implements Comparable<Place> {
        static Place of(Value routingKey) {
            return new Place(Murmur3Token.of(routingKey.bytes()), routingKey);
        }

        @Override
        public int compareTo(Place other) {
            return token != other.token ? Long.compare(token, other.token) : routingKey.compareTo(other.routingKey);
        }
    }

    private final PartitionReader partitions;
    private final Columns columns;
    private long fromToken;
    private ItemCursor items;
    /** The position before {@link #waiting}, while there is one. */
    private Value positionBeforeWaiting = Value.NULL;

    private @Nullable Item waiting;
    private @Nullable PeekingIterator<Item> hidden;
    private @Nullable ItemRow statics;
    private @Nullable ItemRow last;
    private @Nullable Place place;
    private int skips;

    ScanCursor(PartitionReader partitions) {
        this.partitions = partitions;
        this.columns = partitions.mapping().columns();
        this.fromToken = partitions.scan().extent().fromToken();
        Value resumeAt = Value.NULL;
        if (partitions.scan().position().isPresent()) {
            List<Value> position = Tokens.split(partitions.scan().position(), 3);
            if (position.get(0).length() != Long.BYTES) {
                throw Tokens.malformed();
            }
            fromToken = position.get(0).asLong();
            resumeAt = position.get(1);
            place = position.get(2).isNull() ? null : Place.of(position.get(2));
        }
        items = open(partitions, fromToken, resumeAt);
    }

    private static ItemCursor open(PartitionReader partitions, long fromToken, Value resumeAt) {
        return partitions.select(tokens(partitions, fromToken), resumeAt);
    }

    private static Selection tokens(PartitionReader partitions, long fromToken) {
        Selection all = Selection.all().orderedBy(Order.KEY);
        return partitions.mapping().isOrdered()
                ? all.inTokens(fromToken, partitions.scan().extent().toToken())
                : all;
    }

    @Override
    public @Nullable Row next() {
        if (!columns.hasStatics()) {
            Item item = items.next();
            last = item == null ? null : partitions.row(item, null);
            return last;
        }
        if (waiting == null) {
            positionBeforeWaiting = Value.of(items.position());
            waiting = items.next();
        }
        Place next = waiting == null ? null : placeOf(partitions.row(waiting, null));
        ItemRow alone = partitions.scan().staticRows() ? staticRowBefore(next) : null;
        if (alone != null || waiting == null) {
            place = alone == null ? place : placeOf(alone);
            last = null;
            return alone;
        }
        if (last == null || !Objects.equals(next, place)) {
            statics = partitions.statics(waiting.key().partition());
        }
        place = next;
        last = partitions.row(waiting, statics);
        waiting = null;
        return last;
    }

    /** The next partition with static columns that lies after the last one returned and before the given one. */
    private @Nullable ItemRow staticRowBefore(@Nullable Place limit) {
        if (hidden == null) {
            Selection selection = tokens(partitions, place == null ? fromToken : place.token());
            hidden = Iterators.peekingIterator(partitions.reader().select(selection.ofHiddenItems()).stream()
                    .iterator());
        }
        while (hidden.hasNext()) {
            Place at = placeOf(partitions.row(hidden.peek(), null));
            if (limit != null && at.compareTo(limit) >= 0) {
                return null;
            }
            Item item = hidden.next();
            boolean wanted =
                    item.key().id().equals(HiddenKeys.PARTITION_ID) && (place == null || at.compareTo(place) > 0);
            ItemRow row = wanted ? partitions.staticRow(item) : null;
            if (row != null) {
                return row;
            }
        }
        return null;
    }

    private Place placeOf(Row row) {
        return Place.of(Value.of(columns.routingKey(row.values(columns.partitionKey()))));
    }

    @Override
    public void skipPartition() {
        if (last == null || !partitions.mapping().isOrdered() || ++skips % SKIPS_BEFORE_JUMP != 0) {
            return;
        }
        Place current = placeOf(last);
        // Another partition may share the token, and must not be jumped over.
        Item end = partitions
                .reader()
                .select(Selection.all()
                        .inTokens(current.token(), current.token())
                        .orderedBy(Order.KEY_REVERSED))
                .next();
        if (current.token() < Long.MAX_VALUE
                && end != null
                && placeOf(partitions.row(end, null)).equals(current)) {
            fromToken = current.token() + 1;
            items = open(partitions, fromToken, Value.NULL);
        }
    }

    @Override
    public Value position() {
        Value resumeAt = waiting != null ? positionBeforeWaiting : Value.of(items.position());
        return Parts.write(List.of(Value.ofLong(fromToken), resumeAt, place == null ? Value.NULL : place.routingKey()));
    }
}
