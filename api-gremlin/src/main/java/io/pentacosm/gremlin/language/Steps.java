package io.pentacosm.gremlin.language;

import com.google.common.base.Splitter;
import io.pentacosm.gremlin.error.GremlinException;
import java.math.BigDecimal;
import java.util.List;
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

    /** None of these loops, branches, keeps a path or runs a nested traversal. */
    private static final Set<String> SIMPLE = Set.copyOf(Splitter.on(' ')
            .splitToList(
                    "has hasId hasLabel hasNot eq neq lt lte gt gte between within startingWith out in both outE inE bothE"
                            + " outV inV id label values valueMap elementMap properties count limit"));

    private static final int MAX_SIMPLE_COUNT = 12;

    private Steps() {}

    /** Whether the calls are one {@code V()} or {@code E()} and a few filters, hops and projections. */
    static boolean areSimple(List<String> calls) {
        return !calls.isEmpty()
                && calls.size() <= MAX_SIMPLE_COUNT
                && Set.of("V", "E").contains(calls.get(0))
                && SIMPLE.containsAll(calls.subList(1, calls.size()));
    }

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
