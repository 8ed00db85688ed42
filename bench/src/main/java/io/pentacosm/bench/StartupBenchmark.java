package io.pentacosm.bench;

import com.google.common.util.concurrent.Uninterruptibles;
import io.pentacosm.gateway.server.Api;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** Times a start on a new data folder, until the last port listens, and reads the resident memory a second later. */
@Command(name = "startup", description = "Compares start-up time and memory with Gremlin Server's.")
final class StartupBenchmark implements Callable<Integer> {
    private static final int STARTS = 5;

    @Override
    public Integer call() throws Exception {
        System.out.println("| Server | Ready after, ms | Resident MB |\n|---|--:|--:|");
        measure(() -> Peers.start(Api.GREMLIN));
        measure(Target::pentacosm);
        return 0;
    }

    private static void measure(Callable<Target> start) throws Exception {
        long[] millis = new long[STARTS];
        long[] megabytes = new long[STARTS];
        String name = "";
        for (int i = 0; i < STARTS; i++) {
            try (Target target = start.call()) {
                Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(1));
                name = target.name();
                millis[i] = target.server().startTime().toMillis();
                megabytes[i] = target.server().status("VmRSS") / 1024;
            }
        }
        System.out.printf("| %s | %d | %d |%n", name, median(millis), median(megabytes));
    }

    private static long median(long[] values) {
        return Arrays.stream(values).sorted().toArray()[values.length / 2];
    }
}
