package io.pentacosm.gateway.cli;

import io.pentacosm.gateway.transfer.Progress;
import java.time.Duration;
import java.util.Locale;

/** Progress on standard error: a bar that is redrawn at a terminal, and elsewhere a line every few seconds. */
final class ProgressBar implements Progress, AutoCloseable {
    private static final int WIDTH = 30;

    private final Terminal terminal;
    private final long periodNanos;
    private long drawnNanos = System.nanoTime();
    private String pending = "";
    private boolean lineOpen;

    ProgressBar(Terminal terminal) {
        this.terminal = terminal;
        periodNanos = Duration.ofMillis(terminal.interactive() ? 100 : 5000).toNanos();
    }

    static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }

    @Override
    public void advance(long done, long total) {
        long all = Math.max(done, total);
        int percent = all == 0 ? 100 : (int) (done * 100 / all);
        int filled = percent * WIDTH / 100;
        pending = String.format(
                Locale.ROOT,
                "[%s%s] %3d%%  %,d of %,d",
                "#".repeat(filled),
                "-".repeat(WIDTH - filled),
                percent,
                done,
                all);
        if (System.nanoTime() - drawnNanos >= periodNanos) {
            draw();
        }
    }

    @Override
    public void note(String text) {
        close();
        terminal.report(text);
    }

    @Override
    public void close() {
        if (!pending.isEmpty()) {
            draw();
        }
        if (lineOpen) {
            terminal.err().println();
            lineOpen = false;
        }
    }

    private void draw() {
        lineOpen = terminal.interactive();
        terminal.err().printf(lineOpen ? "\r%s" : "%s%n", pending);
        pending = "";
        drawnNanos = System.nanoTime();
    }
}
