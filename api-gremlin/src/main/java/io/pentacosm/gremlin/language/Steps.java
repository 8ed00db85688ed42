package io.pentacosm.gremlin.language;

import io.pentacosm.gremlin.error.GremlinException;
import java.math.BigDecimal;
import java.util.Set;

/** The rules that scripts and bytecode share: which steps write, which are refused, and how large a program may be. */
final class Steps {
    static final String EXECUTION_PROFILE = "executionProfile";

    /** TinkerPop builds and runs a chain of steps by recursion, and some strategies take quadratic time. */
    static final int MAX_COUNT = 10_000;

    static final int MAX_NESTING = 100;

    /** Arithmetic spells out every digit of 1e999999999, and cannot be interrupted. */
    private static final int MAX_DECIMAL_SCALE = 10_000;

    private static final Set<String> WRITING = Set.of("addV", "addE", "mergeV", "mergeE", "property", "drop");
    private static final Set<String> REACHING_OUT = Set.of("io", "read", "write", "call");
    private static final Set<String> OLAP =
            Set.of("withComputer", "program", "pageRank", "peerPressure", "connectedComponent", "shortestPath");

    private Steps() {}

    static boolean writes(String step) {
        return WRITING.contains(step);
    }

    static void checkAllowed(String step) {
        if (REACHING_OUT.contains(step)) {
            throw GremlinException.unsupported("The " + step + "() step");
        }
        if (OLAP.contains(step)) {
            throw GremlinException.unsupported(step + "(), which needs a graph computer,");
        }
    }

    static void checkSize(int count, int nesting) {
        if (count > MAX_COUNT) {
            throw GremlinException.cannotRun("A request may have at most " + MAX_COUNT + " steps.");
        }
        if (nesting > MAX_NESTING) {
            throw GremlinException.cannotRun("A request may nest at most " + MAX_NESTING + " levels deep.");
        }
    }

    static void checkDecimal(BigDecimal number) {
        if (Math.abs((long) number.scale()) > MAX_DECIMAL_SCALE) {
            throw GremlinException.cannotRun("A decimal's exponent may be at most " + MAX_DECIMAL_SCALE + ".");
        }
    }

    static GremlinException lambdaRefused() {
        return GremlinException.cannotRun("Lambdas are not supported: write the step with a nested traversal.");
    }
}
