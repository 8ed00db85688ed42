package io.pentacosm.gremlin.language;

import java.util.regex.Pattern;
import org.apache.tinkerpop.gremlin.process.traversal.PBiPredicate;
import org.apache.tinkerpop.gremlin.process.traversal.Text;
import org.apache.tinkerpop.gremlin.process.traversal.TextP;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.jspecify.annotations.Nullable;

/** {@code TextP.regex}, but one that a request's timeout can stop while it backtracks. */
record InterruptibleRegex(Pattern pattern, boolean negated) implements PBiPredicate<String, String> {
    /** The same test as the given {@code regex} or {@code notRegex} predicate. */
    static TextP replacing(Text.RegexPredicate original) {
        Pattern pattern = Pattern.compile(original.getPattern());
        return new TextP(new InterruptibleRegex(pattern, original.isNegate()), original.getPattern());
    }

    @Override
    public boolean test(@Nullable String value, String expression) {
        return value != null && pattern.matcher(new WatchedText(value)).find() != negated;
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

    private record WatchedText(String text) implements CharSequence {
        @Override
        public char charAt(int index) {
            if (Thread.currentThread().isInterrupted()) {
                throw new TraversalInterruptedException();
            }
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.subSequence(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
