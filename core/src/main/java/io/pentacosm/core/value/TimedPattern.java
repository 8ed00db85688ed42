package io.pentacosm.core.value;

import io.pentacosm.core.error.CoreException;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A client's regular expression, whose matching can be stopped. Java's matcher cannot be interrupted, but it reads its
 * text as it backtracks, so the text is what looks at the clock.
 */
public final class TimedPattern {
    /** Matches everywhere, and makes the matcher ask for the text's length. */
    private static final String PROBE = "(?=)";

    private static final Duration MAX_TIME = Duration.ofSeconds(5);
    private static final int STEPS_PER_LOOK = 1 << 16;

    private final Pattern pattern;

    /** Throws as {@link Pattern#compile} does. */
    public TimedPattern(String regex, int flags) {
        // The original goes first, so that a syntax error describes what the client wrote.
        pattern = Pattern.compile(withProbes(Pattern.compile(regex, flags).pattern()), flags);
    }

    /** A matcher that calls the check at nearly every step, and gives up after five seconds. It can still overflow the stack on a long text. */
    public Matcher matcher(String text, Runnable checkTime) {
        return pattern.matcher(new TimedText(text, checkTime)).useTransparentBounds(true);
    }

    /** Groups and anchors can repeat and backtrack for ever without reading a character, so each gets a probe. */
    private static String withProbes(String regex) {
        StringBuilder probed = new StringBuilder();
        int openClasses = 0;
        int at = 0;
        while (at < regex.length()) {
            String token = regex.substring(at, endOfToken(regex, at));
            if (token.charAt(0) == '[') {
                openClasses++;
            } else if (openClasses > 0) {
                openClasses -= token.equals("]") ? 1 : 0;
            } else if (canMatchNothing(token)) {
                probed.append(PROBE);
            }
            probed.append(token);
            at += token.length();
        }
        return probed.toString();
    }

    private static int endOfToken(String regex, int at) {
        if (regex.startsWith("\\Q", at)) {
            int close = regex.indexOf("\\E", at);
            return close < 0 ? regex.length() : close + 2;
        }
        if (regex.charAt(at) == '[') {
            // A closing bracket that comes first in a class is one of its characters.
            int first = regex.startsWith("[^", at) ? at + 2 : at + 1;
            return regex.startsWith("]", first) ? first + 1 : first;
        }
        int length = regex.startsWith("\\c", at) ? 3 : regex.charAt(at) == '\\' ? 2 : 1;
        return Math.min(regex.length(), at + length);
    }

    private static boolean canMatchNothing(String token) {
        return token.length() == 1
                ? "(^$".contains(token)
                : token.charAt(0) == '\\' && "bBAZzGk123456789".indexOf(token.charAt(1)) >= 0;
    }

    private static final class TimedText implements CharSequence {
        private final String text;
        private final Runnable checkTime;
        private final long startNanos = System.nanoTime();
        private int steps;

        TimedText(String text, Runnable checkTime) {
            this.text = text;
            this.checkTime = checkTime;
        }

        private void step() {
            checkTime.run();
            if (++steps % STEPS_PER_LOOK == 0 && System.nanoTime() - startNanos > MAX_TIME.toNanos()) {
                throw new CoreException(
                        CoreException.Kind.TIMED_OUT,
                        "A regular expression ran past its time limit of " + MAX_TIME.toSeconds() + " seconds.");
            }
        }

        @Override
        public char charAt(int index) {
            step();
            return text.charAt(index);
        }

        @Override
        public int length() {
            step();
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.substring(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
