package io.pentacosm.core.store;

import java.util.Map;

/** How a commit ended. */
public sealed interface Outcome {
    /** It is durable. The map has the last sequence number it was given in each shard that it changed. */
    record Committed(Map<Long, Long> sequences) implements Outcome {}

    /** A guard did not hold. */
    record Conflicted() implements Outcome {}

    /** A counter would have grown past its limit. */
    record OverLimit() implements Outcome {}
}
