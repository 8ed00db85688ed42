package io.pentacosm.gremlin.language;

import io.pentacosm.core.value.TimedPattern;
import org.apache.tinkerpop.gremlin.process.traversal.PBiPredicate;
import org.apache.tinkerpop.gremlin.process.traversal.Text;
import org.apache.tinkerpop.gremlin.process.traversal.TextP;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.jspecify.annotations.Nullable;

/** {@code TextP.regex}, but one that a request's timeout can stop while it backtracks. */
record InterruptibleRegex(TimedPattern pattern, boolean negated) implements PBiPredicate<String, String> {
    /** The same test as the given {@code regex} or {@code notRegex} predicate. */
    static TextP replacing(Text.RegexPredicate original) {
        TimedPattern pattern = new TimedPattern(original.getPattern(), 0);
        return new TextP(new InterruptibleRegex(pattern, original.isNegate()), original.getPattern());
    }

    @Override
    public boolean test(@Nullable String value, String expression) {
        return value != null
                && pattern.matcher(value, InterruptibleRegex::checkInterrupt).find() != negated;
    }

    @Override
    public InterruptibleRegex negate() {
        return new InterruptibleRegex(pattern, !negated);
    }

    @Override
    public String getPredicateName() {
        return negated ? "notRegex" : "regex";
    }

    @Override
    public String toString() {
        return getPredicateName();
    }

    private static void checkInterrupt() {
        if (Thread.currentThread().isInterrupted()) {
            throw new TraversalInterruptedException();
        }
    }
}
