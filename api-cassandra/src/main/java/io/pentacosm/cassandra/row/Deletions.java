package io.pentacosm.cassandra.row;

import com.google.common.collect.Lists;
import io.pentacosm.cassandra.type.Parts;
import io.pentacosm.cassandra.type.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/** The ranges of one partition that were deleted, and when. They hide older writes that arrive later. */
public final class Deletions {
    /** Every write to the partition reads the whole list, so the oldest are forgotten beyond this size. */
    private static final int MAX_BYTES = 64 * 1024;

    private record Deletion(Value start, Value end, long micros) {
        boolean covers(Deletion other) {
            return micros >= other.micros && start.compareTo(other.start) <= 0 && end.compareTo(other.end) >= 0;
        }
    }

    private final List<Deletion> all = new ArrayList<>();

    public static Deletions decode(Value encoded) {
        Deletions deletions = new Deletions();
        for (List<Value> parts : Lists.partition(Parts.read(encoded.buffer()), 3)) {
            deletions.all.add(
                    new Deletion(parts.get(0), parts.get(1), parts.get(2).asLong()));
        }
        return deletions;
    }

    public Value encode() {
        Deque<Deletion> kept = new ArrayDeque<>();
        int size = 0;
        for (Deletion deletion : Lists.reverse(all)) {
            size += deletion.start.length() + deletion.end.length() + 20;
            if (size <= MAX_BYTES) {
                kept.addFirst(deletion);
            }
        }
        return Parts.write(kept.stream()
                .flatMap(deletion -> Stream.of(deletion.start, deletion.end, Value.ofLong(deletion.micros)))
                .toList());
    }

    public void add(Slice slice, long micros) {
        Deletion added = new Deletion(slice.start().sortKey(), slice.end().sortKey(), micros);
        if (all.stream().noneMatch(deletion -> deletion.covers(added))) {
            all.removeIf(added::covers);
            all.add(added);
        }
    }

    /** When all of the slice was last deleted; {@link Cell#NO_TIME} if never. */
    public long covering(Slice slice) {
        Deletion place = new Deletion(slice.start().sortKey(), slice.end().sortKey(), Cell.NO_TIME);
        return all.stream()
                .filter(deletion -> deletion.covers(place))
                .mapToLong(Deletion::micros)
                .max()
                .orElse(Cell.NO_TIME);
    }
}
