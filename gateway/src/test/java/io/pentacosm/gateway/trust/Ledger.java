package io.pentacosm.gateway.trust;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the server has acknowledged, and what it was still working on when it died. No two writers share an item. */
final class Ledger {
    static final String ABSENT = "absent";

    private final Map<String, String> acknowledged = new HashMap<>();
    private final List<Map<String, String>> unanswered = new ArrayList<>();
    private long writes;

    /** Makes a write that should give the items these values, all or none. */
    void record(Map<String, String> values, Runnable write) {
        synchronized (this) {
            unanswered.add(values);
        }
        write.run();
        synchronized (this) {
            unanswered.remove(values);
            acknowledged.putAll(values);
            writes++;
        }
    }

    synchronized long writes() {
        return writes;
    }

    /** Holds the ledger against all that is stored. An unanswered write that is there whole counts from now on. */
    synchronized void verify(Map<String, String> stored) {
        for (Map<String, String> values : unanswered) {
            if (values.keySet().stream().allMatch(id -> values.get(id).equals(stored.getOrDefault(id, ABSENT)))) {
                acknowledged.putAll(values);
            }
        }
        unanswered.clear();
        acknowledged.values().removeIf(ABSENT::equals);
        var difference = Maps.difference(acknowledged, stored);
        assertThat(difference.entriesOnlyOnLeft()).as("lost items").isEmpty();
        assertThat(difference.entriesDiffering()).as("lost changes").isEmpty();
        assertThat(difference.entriesOnlyOnRight())
                .as("parts of batches, and deleted items")
                .isEmpty();
    }
}
