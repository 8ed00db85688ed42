package io.pentacosm.core.throughput;

/** What operations cost in request units, fitted to the figures that Cosmos DB documents. */
public final class Charges {
    /** Starting a query or reading a page of the change feed. */
    public static final double QUERY = 2.25;

    private static final double KILOBYTE = 1024;
    private static final double WRITE_PER_READ = 5.5;
    private static final double INDEX_ENTRY = 0.19;

    private Charges() {}

    /** 1 up to 1 KB, rising evenly to 10 at 100 KB. */
    public static double read(int bytes) {
        return 1 + Math.max(0, bytes / KILOBYTE - 1) * 9 / 99;
    }

    /** 5.5 to insert or delete 1 KB without indexes, twice that to replace it, and a little for each index entry changed. */
    public static double write(int bytes, boolean replaces, int indexEntries) {
        return WRITE_PER_READ * read(bytes) * (replaces ? 2 : 1) + INDEX_ENTRY * indexEntries;
    }

    /** Loading one item in a query or a feed. */
    public static double scan(int bytes) {
        return 0.02 + 0.02 * bytes / KILOBYTE;
    }
}
