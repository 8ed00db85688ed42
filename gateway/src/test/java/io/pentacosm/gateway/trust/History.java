package io.pentacosm.gateway.trust;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.joining;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** What some clients did to one register. Each client's calls are in the order that it made them. */
record History(String initial, List<List<Call>> clients) {
    private static final int SHOWN_PER_CLIENT = 5;

    /**
     * One call, from before its request to after its reply.
     *
     * @param fits whether the register can have held a value, given the call's outcome
     * @param written null if the call wrote nothing
     */
    record Call(long start, long end, String description, Predicate<String> fits, String written) {}

    private record State(List<Integer> taken, String value) {}

    /**
     * Searches for one order of all calls that explains every outcome, and keeps a call after those that ended before
     * it. If there is none, gives the call that no order gets past.
     */
    Optional<Call> unexplained() {
        Set<State> seen = new HashSet<>();
        Deque<State> open = new ArrayDeque<>(List.of(new State(Collections.nCopies(clients.size(), 0), initial)));
        Call furthest = null;
        while (!open.isEmpty()) {
            State state = open.pop();
            List<Integer> unfinished = IntStream.range(0, clients.size())
                    .filter(client ->
                            state.taken.get(client) < clients.get(client).size())
                    .boxed()
                    .toList();
            if (unfinished.isEmpty()) {
                return Optional.empty();
            }
            Call due = unfinished.stream()
                    .map(client -> next(state, client))
                    .min(comparingLong(Call::end))
                    .orElseThrow();
            furthest = furthest == null || due.end > furthest.end ? due : furthest;
            for (int client : unfinished) {
                Call call = next(state, client);
                if (call.start <= due.end && call.fits.test(state.value) && seen.add(after(state, client))) {
                    open.push(after(state, client));
                }
            }
        }
        return Optional.of(furthest);
    }

    /** Each client's last few calls that began before this one ended, a line each. */
    String leadingUpTo(Call last) {
        return clients.stream()
                .map(calls ->
                        calls.stream().filter(call -> call.start <= last.end).toList())
                .flatMap(calls -> calls.stream().skip(Math.max(0, calls.size() - SHOWN_PER_CLIENT)))
                .sorted(comparingLong(Call::start))
                .map(call ->
                        "%d to %d ns: %s".formatted(call.start - last.start, call.end - last.start, call.description))
                .collect(joining("\n"));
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
