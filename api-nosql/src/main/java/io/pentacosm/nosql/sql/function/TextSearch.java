package io.pentacosm.nosql.sql.function;

/** Finds one string in another. The JDK's search is quadratic at worst and cannot be stopped, so long ones go in steps. */
final class TextSearch {
    private static final long MAX_UNCHECKED_STEPS = 1L << 26;

    private TextSearch() {}

    /** The first occurrence that starts at or after an offset, or -1. */
    static int first(String text, String wanted, int from, FunctionContext context) {
        return isQuick(text, wanted) ? text.indexOf(wanted, from) : search(text, wanted, from, 1, context);
    }

    /** The last occurrence that starts at or before an offset, or -1. */
    static int last(String text, String wanted, int from, FunctionContext context) {
        return isQuick(text, wanted) ? text.lastIndexOf(wanted, from) : search(text, wanted, from, -1, context);
    }

    private static boolean isQuick(String text, String wanted) {
        return (long) text.length() * wanted.length() <= MAX_UNCHECKED_STEPS;
    }

    private static int search(String text, String wanted, int from, int step, FunctionContext context) {
        for (int at = from; at >= 0 && at <= text.length(); at += step) {
            context.checkTime();
            if (text.startsWith(wanted, at)) {
                return at;
            }
        }
        return -1;
    }
}
