package io.pentacosm.core.store.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import io.pentacosm.core.store.postgres.Receipts.Token;
import io.pentacosm.core.store.postgres.Receipts.Verdict;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReceiptsTest {
    @ParameterizedTest
    @CsvSource({
        "0, true, 0, APPLIED",
        "0, false, 0, NOT_APPLIED",
        "0, false, 5, NOT_APPLIED",
        "100, true, 63, APPLIED",
        "100, false, 63, NOT_APPLIED",
        "100, true, 64, UNKNOWN",
        "0, false, 64, UNKNOWN"
    })
    void tellWhetherACommitHappenedUntilTooManyServersHaveFollowed(
            int serversBefore, boolean applied, int serversAfter, Verdict expected) {
        Token token = new Token(-1, 2);
        Receipts before = commitsBy(serversBefore, 1, new Receipts(new byte[0])).with(new Token(-1, 1));

        Receipts after = commitsBy(serversAfter, 2, applied ? before.with(token) : before);

        assertThat(after.verdictOn(token, before)).isEqualTo(expected);
    }

    private static Receipts commitsBy(int servers, long commit, Receipts start) {
        Receipts receipts = start;
        for (int server = 0; server < servers; server++) {
            receipts = receipts.with(new Token(server, commit));
        }
        return receipts;
    }
}
