package io.pentacosm.gateway.trust;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import io.pentacosm.gateway.server.Endpoints;
import io.pentacosm.gateway.support.ServerProcess;
import io.pentacosm.gateway.trust.link.NoSqlLink;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills the server with SIGKILL at a random moment, again and again. For more: {@code -Dtrust.rounds=100 -Dtrust.seed=7}. */
class CrashTest {
    private static final int ROUNDS = Integer.getInteger("trust.rounds", 2);
    /** Each round reads all that was ever written to its folder, and a container can split only so often. */
    private static final int ROUNDS_PER_FOLDER = 10;

    private static final int MAX_MILLIS_TO_THE_KILL = 1500;

    private final SplittableRandom random = new SplittableRandom(Long.getLong("trust.seed", 1));

    @Test
    void nothingAcknowledgedIsLostAndNothingIsHalfDone(@TempDir Path folders) throws IOException {
        for (int done = 0; done < ROUNDS; done += ROUNDS_PER_FOLDER) {
            crashRepeatedly(folders.resolve("from" + done), Math.min(ROUNDS_PER_FOLDER, ROUNDS - done));
        }
    }

    private void crashRepeatedly(Path folder, int kills) throws IOException {
        Ledger ledger = new Ledger();
        int partitions = 1;
        for (int round = 0; round <= kills; round++) {
            try (var server = ServerProcess.start("--data", folder.toString(), "--no-throttling")) {
                if (round == 0) {
                    prepare(server.endpoints(), ledger);
                }
                verify(server.endpoints(), ledger, partitions);
                if (round < kills) {
                    CrashLoad load = new CrashLoad(server.endpoints(), ledger, round, random);
                    Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(random.nextInt(MAX_MILLIS_TO_THE_KILL)));
                    server.kill();
                    partitions = load.awaitEnd();
                }
            }
        }
        System.out.printf("%d kills, %d acknowledged writes, %d splits%n", kills, ledger.writes(), partitions - 1);
    }

    private static void prepare(Endpoints endpoints, Ledger ledger) {
        ledger.record(Map.of("first", "0"), () -> NoSqlLink.createContainer(endpoints, CrashLoad.CONTAINER));
        try (var link = new NoSqlLink(endpoints, CrashLoad.CONTAINER)) {
            Bank.open(link);
        }
    }

    private static void verify(Endpoints endpoints, Ledger ledger, int partitions) {
        Contents.assertChecksOut(endpoints);
        try (var link = new NoSqlLink(endpoints, CrashLoad.CONTAINER)) {
            Map<String, String> stored = lasting(Contents.byQuery(link, "SELECT * FROM c"));
            assertThat(lasting(Contents.byQuery(link, "SELECT * FROM c WHERE c.v >= '' ORDER BY c.v")))
                    .as("the index")
                    .isEqualTo(stored);
            assertThat(lasting(Contents.byChangeFeed(link))).as("the feed").isEqualTo(stored);
            assertThat(Contents.ranges(link)).hasSizeBetween(partitions, partitions + 1);
            assertThat(Bank.ACCOUNTS.stream()
                            .mapToInt(id -> Integer.parseInt(stored.remove(id)))
                            .sum())
                    .as("the sum of the balances")
                    .isEqualTo(Bank.TOTAL);
            ledger.verify(stored);
        }
    }

    private static Map<String, String> lasting(Map<String, String> values) {
        values.keySet().removeIf(id -> id.startsWith(CrashLoad.EXPIRING));
        return values;
    }
}
