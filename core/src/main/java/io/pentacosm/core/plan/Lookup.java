package io.pentacosm.core.plan;

import io.pentacosm.core.layout.Index;
import io.pentacosm.core.query.AccessPath;
import io.pentacosm.core.value.ByteRange;
import io.pentacosm.core.value.FieldPath;
import java.util.List;

/** A way to find a superset of the wanted items through indexes. */
sealed interface Lookup {
    /**
     * Ranges of one index's entries.
     *
     * @param prefix what all entries of the index, or of the one path, start with
     * @param ranges normalized
     * @param points whether each range is one term, whose entries are therefore in item number order
     * @param paths those that narrow the ranges
     * @param fixedFields how many leading fields have one value throughout
     */
    record Ranges(
            Index index, byte[] prefix, List<ByteRange> ranges, boolean points, List<FieldPath> paths, int fixedFields)
            implements Lookup {
        private static final int MAX_MERGED_TERMS = 64;

        @Override
        public boolean streamsByNumber() {
            return points && ranges.size() <= MAX_MERGED_TERMS;
        }

        @Override
        public List<Ranges> leaves() {
            return List.of(this);
        }

        @Override
        public AccessPath describe() {
            return describe(
                    points || (fixedFields > 0 && fixedFields == paths.size())
                            ? AccessPath.Kind.INDEX_EQUALITY
                            : AccessPath.Kind.INDEX_RANGE,
                    false);
        }

        AccessPath describe(AccessPath.Kind kind, boolean reversed) {
            return new AccessPath(kind, index.definition().name(), paths, reversed, List.of());
        }
    }

    /** The items that all inputs find, or that any finds. */
    record Combined(boolean intersection, List<Lookup> inputs) implements Lookup {
        @Override
        public boolean streamsByNumber() {
            return inputs.stream().allMatch(Lookup::streamsByNumber);
        }

        @Override
        public List<Ranges> leaves() {
            return inputs.stream().flatMap(input -> input.leaves().stream()).toList();
        }

        @Override
        public AccessPath describe() {
            return new AccessPath(
                    intersection ? AccessPath.Kind.INTERSECTION : AccessPath.Kind.UNION,
                    null,
                    List.of(),
                    false,
                    inputs.stream().map(Lookup::describe).toList());
        }
    }

    /** Whether its items can be merged by number as they are read. */
    boolean streamsByNumber();

    List<Ranges> leaves();

    AccessPath describe();
}
