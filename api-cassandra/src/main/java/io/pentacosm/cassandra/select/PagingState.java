package io.pentacosm.cassandra.select;

import io.pentacosm.cassandra.type.Value;
import java.util.List;

/**
 * All that the next page needs, so that any server can give it.
 *
 * @param remaining what is left of LIMIT
 * @param partition the routing key of the last row's partition
 * @param usedInPartition how much of PER PARTITION LIMIT that partition has used
 */
record PagingState(Value position, int remaining, Value partition, int usedInPartition) {
    static PagingState start(int limit) {
        return new PagingState(Value.NULL, limit, Value.NULL, 0);
    }

    static PagingState decode(Value encoded, int limit) {
        List<Value> parts = Tokens.open(encoded, 4);
        return new PagingState(
                parts.get(0),
                (int) Math.min(limit, Tokens.count(parts.get(1))),
                parts.get(2),
                Tokens.count(parts.get(3)));
    }

    Value encode() {
        return Tokens.seal(List.of(position, Value.ofInt(remaining), partition, Value.ofInt(usedInPartition)));
    }
}
