package io.pentacosm.gateway.trust;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** What some clients did to one register. Each client's calls are in the order that it made them. */
record History(String initial, List<List<Call>> clients) {
    /**
     * One call, from before its request to after its reply.
     *
     * @param fits whether the register can have held a value, given the call's outcome
     * @param written null if the call wrote nothing
     */
    record Call(long start, long end, String description, Predicate<String> fits, String written) {}

    private record State(List<Integer> taken, String value) {}

    /** Searches for one order of all calls that explains every outcome, and keeps a call after those that ended before it. */
    boolean isLinearizable() {
        Set<State> seen = new HashSet<>();
        Deque<State> open = new ArrayDeque<>(List.of(new State(Collections.nCopies(clients.size(), 0), initial)));
        while (!open.isEmpty()) {
            State state = open.pop();
            List<Integer> unfinished = IntStream.range(0, clients.size())
                    .filter(client ->
                            state.taken.get(client) < clients.get(client).size())
                    .boxed()
                    .toList();
            if (unfinished.isEmpty()) {
                return true;
            }
            long firstEnd = unfinished.stream()
                    .mapToLong(client -> next(state, client).end)
                    .min()
                    .orElseThrow();
            for (int client : unfinished) {
                Call call = next(state, client);
                if (call.start <= firstEnd && call.fits.test(state.value) && seen.add(after(state, client))) {
                    open.push(after(state, client));
                }
            }
        }
        return false;
    }

    private Call next(State state, int client) {
        return clients.get(client).get(state.taken.get(client));
    }

    private State after(State state, int client) {
        List<Integer> taken = new ArrayList<>(state.taken);
        taken.set(client, taken.get(client) + 1);
        String written = next(state, client).written;
        return new State(taken, written == null ? state.value : written);
    }
}
