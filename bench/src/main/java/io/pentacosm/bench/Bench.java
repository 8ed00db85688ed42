package io.pentacosm.bench;

import io.pentacosm.bench.soak.Soak;
import java.nio.file.Path;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The benchmarks' command line. */
@Command(
        name = "bench/run",
        mixinStandardHelpOptions = true,
        subcommands = {
            PeersBenchmark.class,
            StartupBenchmark.class,
            ScaleBenchmark.class,
            TwoHopBenchmark.class,
            StoreBenchmark.class,
            Soak.class
        })
public final class Bench {
    /** Holds the peers' programs and every benchmark's data. */
    public static final Path WORK =
            Path.of(System.getProperty("bench.work", "bench/target/work")).toAbsolutePath();

    private Bench() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Bench())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }
}
