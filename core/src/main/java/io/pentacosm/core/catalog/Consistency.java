package io.pentacosm.core.catalog;

import io.pentacosm.core.error.CoreException;
import java.util.Arrays;

/** Cosmos DB's consistency levels, strongest first. Reads are strong at every level; the level only sets their charge. */
public enum Consistency {
    STRONG("Strong"),
    BOUNDED_STALENESS("BoundedStaleness"),
    SESSION("Session"),
    CONSISTENT_PREFIX("ConsistentPrefix"),
    EVENTUAL("Eventual");

    private final String title;

    Consistency(String title) {
        this.title = title;
    }

    /** Reads a level's name in any letter case. */
    public static Consistency parse(String name) {
        return Arrays.stream(values())
                .filter(level -> level.title.equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> CoreException.invalid("'" + name + "' is not a consistency level. The levels are "
                        + Arrays.toString(values()) + "."));
    }

    /** The level that a request asked for, which may be weaker than this default but not stronger. */
    public Consistency weakenedTo(Consistency requested) {
        if (requested.compareTo(this) < 0) {
            throw CoreException.invalid(
                    "The consistency level %s is stronger than the account's, %s.".formatted(requested, this));
        }
        return requested;
    }

    /** Whether the service would read two replicas, and charge for both. */
    public boolean readsQuorum() {
        return this == STRONG || this == BOUNDED_STALENESS;
    }

    @Override
    public String toString() {
        return title;
    }
}
