package io.pentacosm.core.catalog;

import java.util.Comparator;
import java.util.List;

/**
 * One line of an indexing policy. Arrays are transparent: {@code [a, b]} also names {@code b} in the elements of {@code a}.
 *
 * @param subtree whether the rule covers everything below the path too
 */
public record PathRule(List<String> names, boolean subtree, boolean included) {
    public static final PathRule EVERYTHING = new PathRule(List.of(), true, true);

    public PathRule {
        names = List.copyOf(names);
    }

    /** Whether the most precise rule for the path includes it. A path that no rule covers is left out. */
    public static boolean includes(List<PathRule> rules, List<String> path) {
        return rules.stream()
                .filter(rule -> rule.covers(path))
                .max(Comparator.comparingInt(PathRule::precision))
                .map(PathRule::included)
                .orElse(false);
    }

    private boolean covers(List<String> path) {
        return subtree
                ? path.size() >= names.size() && path.subList(0, names.size()).equals(names)
                : path.equals(names);
    }

    private int precision() {
        return 2 * names.size() + (subtree ? 0 : 1);
    }
}
