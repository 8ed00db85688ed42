package io.pentacosm.cassandra.syntax;

/** How a relation compares. */
public enum Operator {
    EQUAL,
    NOT_EQUAL,
    LESS,
    AT_MOST,
    GREATER,
    AT_LEAST,
    IN,
    CONTAINS,
    CONTAINS_KEY,
    LIKE,
    IS_NOT;

    public boolean isSlice() {
        return isLowerBound() || this == LESS || this == AT_MOST;
    }

    public boolean isLowerBound() {
        return this == GREATER || this == AT_LEAST;
    }

    public boolean isContains() {
        return this == CONTAINS || this == CONTAINS_KEY;
    }

    /** Whether this holds for two values that compare as given. IN holds for a candidate that is equal. */
    public boolean holds(int comparison) {
        return switch (this) {
            case EQUAL, IN, CONTAINS, CONTAINS_KEY -> comparison == 0;
            case NOT_EQUAL -> comparison != 0;
            case LESS -> comparison < 0;
            case AT_MOST -> comparison <= 0;
            case GREATER -> comparison > 0;
            case AT_LEAST -> comparison >= 0;
            case LIKE, IS_NOT -> throw new IllegalStateException(this + " does not compare");
        };
    }
}
