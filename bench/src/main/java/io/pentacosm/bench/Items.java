package io.pentacosm.bench;

import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;

/** The benchmarks' data: items of ten fields of 100 bytes. Each value of the first field is shared by ten items. */
public final class Items {
    public static final int GROUP_SIZE = 10;
    public static final List<String> FIELDS =
            IntStream.range(0, 10).mapToObj(i -> "f" + i).toList();

    private static final int RANDOM_BYTES = 75;

    private Items() {}

    public static String id(int item) {
        return "k" + Integer.toHexString(item * 0x9E3779B1);
    }

    public static Map<String, Object> fields(int item) {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (int field = 0; field < FIELDS.size(); field++) {
            fields.put(FIELDS.get(field), field == 0 ? group(item) : text((long) item * FIELDS.size() + field));
        }
        return fields;
    }

    /** The value of the item's first field. */
    public static String group(int item) {
        return text(-1L - item / GROUP_SIZE);
    }

    public static String freshText() {
        return text(ThreadLocalRandom.current().nextLong());
    }

    /** Fails the benchmark, since a wrong answer may be a cheap one. */
    public static void expect(long actual, long expected) {
        if (actual != expected) {
            throw new IllegalStateException("Expected " + expected + " but got " + actual);
        }
    }

    private static String text(long seed) {
        byte[] bytes = new byte[RANDOM_BYTES];
        new SplittableRandom(seed).nextBytes(bytes);
        return Base64.getUrlEncoder().encodeToString(bytes);
    }
}
