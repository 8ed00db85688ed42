package io.pentacosm.gateway.trust;

import static java.util.stream.Collectors.toMap;

import io.pentacosm.gateway.trust.link.Link;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** A few balances in one partition, which transfers move money between. */
final class Bank {
    /** No more than a query fetches at once, since on PostgreSQL it has no snapshot. */
    static final List<String> ACCOUNTS =
            IntStream.range(0, 4).mapToObj(number -> "bank-" + number).toList();

    static final int TOTAL = 4000;

    private Bank() {}

    static void open(Link link) {
        link.insert(ACCOUNTS.stream().collect(toMap(id -> id, id -> String.valueOf(TOTAL / ACCOUNTS.size()))));
    }

    /** False if another transfer came between the reads and the write. */
    static boolean transfer(Link link, RandomGenerator random) {
        int from = random.nextInt(ACCOUNTS.size());
        int to = (from + random.nextInt(1, ACCOUNTS.size())) % ACCOUNTS.size();
        int amount = random.nextInt(1, 1000);
        return link.swap(List.of(add(link, ACCOUNTS.get(from), -amount), add(link, ACCOUNTS.get(to), amount)));
    }

    private static Link.Swap add(Link link, String id, int amount) {
        String balance = link.read(id);
        return new Link.Swap(id, balance, String.valueOf(Integer.parseInt(balance) + amount));
    }
}
