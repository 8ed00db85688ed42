package io.pentacosm.core.catalog;

import java.util.ArrayList;
import java.util.List;

/**
 * All indexes that a container's writes keep up, core's own included.
 *
 * @param version rises whenever writes must be made differently; a commit made under an older one conflicts
 * @param retired earlier expiry rules, kept until the expiry queue is rebuilt so that nothing they ended comes back
 */
public record IndexSet(long version, int nextId, List<IndexState> all, List<RetiredRules> retired) {
    static final IndexSet EMPTY = new IndexSet(0, 1, List.of(), List.of());

    /** Expiry rules that held until the given time. */
    public record RetiredRules(ExpiryRules rules, long untilMillis) {}

    public IndexSet {
        all = List.copyOf(all);
        retired = List.copyOf(retired);
    }

    public boolean allReady() {
        return all.stream().allMatch(IndexState::ready);
    }

    public boolean has(int indexId) {
        return all.stream().anyMatch(index -> index.id() == indexId);
    }

    /** With that index's backfill done. */
    public IndexSet withReady(int indexId) {
        List<IndexState> states = all.stream()
                .map(index -> index.id() == indexId ? new IndexState(indexId, index.definition(), true) : index)
                .toList();
        boolean queueReady = states.stream()
                .anyMatch(index -> index.ready() && index.definition().name().equals(IndexDefinition.EXPIRY));
        return new IndexSet(version + 1, nextId, states, queueReady ? List.of() : retired);
    }

    /** With exactly these indexes. One that makes the same entries as before keeps them; the rest start anew. */
    IndexSet reconciled(List<IndexDefinition> wanted, boolean newAreReady) {
        List<IndexState> states = new ArrayList<>();
        int next = nextId;
        for (IndexDefinition definition : wanted) {
            IndexState kept = all.stream()
                    .filter(index -> index.definition().sameEntriesAs(definition))
                    .findFirst()
                    .orElse(null);
            states.add(
                    kept == null
                            ? new IndexState(next++, definition, newAreReady)
                            : new IndexState(kept.id(), definition, kept.ready()));
        }
        return new IndexSet(version + 1, next, states, retired);
    }

    /** Without the expiry queue, whose entries the old rules made. */
    IndexSet retiring(ExpiryRules rules, long nowMillis) {
        List<RetiredRules> history = new ArrayList<>(retired);
        history.add(new RetiredRules(rules, nowMillis));
        return new IndexSet(
                version,
                nextId,
                all.stream()
                        .filter(index -> !index.definition().name().equals(IndexDefinition.EXPIRY))
                        .toList(),
                history);
    }
}
