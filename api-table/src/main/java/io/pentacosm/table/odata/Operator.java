package io.pentacosm.table.odata;

import io.pentacosm.table.edm.EdmOrder;

/** The six comparisons, named as a filter writes them. */
public enum Operator {
    EQ,
    NE,
    GT,
    GE,
    LT,
    LE;

    boolean accepts(EdmOrder order) {
        return switch (order) {
            case LESS -> this == LT || this == LE || this == NE;
            case EQUAL -> this == EQ || this == LE || this == GE;
            case GREATER -> this == GT || this == GE || this == NE;
            case UNEQUAL -> this == NE;
            case UNRELATED -> false;
        };
    }

    /** The operator that says the same of swapped operands. */
    Operator mirrored() {
        return switch (this) {
            case EQ, NE -> this;
            case GT -> LT;
            case GE -> LE;
            case LT -> GT;
            case LE -> GE;
        };
    }
}
