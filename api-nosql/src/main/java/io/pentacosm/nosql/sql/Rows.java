package io.pentacosm.nosql.sql;

import java.util.function.BooleanSupplier;

/** A compiled {@code FROM} and {@code WHERE}. A row is the values that it leaves in the frame's slots. */
@FunctionalInterface
interface Rows {
    /** A query without {@code FROM} has one row. */
    Rows SINGLE = (frame, action) -> action.getAsBoolean();

    /** Runs the action for each row until it returns false, and says whether it never did. */
    boolean forEach(Frame frame, BooleanSupplier action);
}
