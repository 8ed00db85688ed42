package io.pentacosm.core.query;

import io.pentacosm.core.value.FieldPath;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the planner chose to read, for each API's explain.
 *
 * @param index the index's name, for the kinds that read one
 * @param paths the paths of that index that narrow or order the read
 */
public record AccessPath(
        Kind kind, @Nullable String index, List<FieldPath> paths, boolean reversed, List<AccessPath> inputs) {
    /** The ways to read. */
    public enum Kind {
        /** No item can match. */
        NOTHING,
        POINT_READ,
        /** Some partitions, or ranges of ids, tokens or hashes. */
        KEY_RANGE,
        FULL_SCAN,
        INDEX_EQUALITY,
        INDEX_RANGE,
        /** An index read in order, so that no sort is needed. */
        INDEX_ORDER,
        INTERSECTION,
        UNION
    }

    public static AccessPath of(Kind kind, boolean reversed) {
        return new AccessPath(kind, null, List.of(), reversed, List.of());
    }

    @Override
    public String toString() {
        return kind
                + (index == null ? "" : " " + index + " " + paths)
                + (reversed ? " reversed" : "")
                + (inputs.isEmpty() ? "" : " " + inputs);
    }
}
