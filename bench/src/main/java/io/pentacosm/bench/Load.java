package io.pentacosm.bench;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.HdrHistogram.ConcurrentHistogram;
import org.HdrHistogram.Histogram;

/** Calls an operation from many threads, each waiting for its answer, and measures. Any failure ends the benchmark. */
public record Load(int callers, LongSupplier serverCpuNanos) {
    private static final double NANOS_PER_MICRO = 1e3;

    /** What a run of calls came to. */
    public record Result(long calls, double perSecond, double p50Micros, double p99Micros, double cpuMicros) {}

    /** Calls the operation with 0, 1, 2 and so on, until the count or the time is reached. */
    @CanIgnoreReturnValue
    public Result run(IntConsumer operation, int count, Duration time) {
        Histogram nanos = new ConcurrentHistogram(3);
        AtomicInteger next = new AtomicInteger();
        long cpuBefore = serverCpuNanos.getAsLong();
        long start = System.nanoTime();
        Runnable caller = () -> {
            for (long began = System.nanoTime(); began - start < time.toNanos(); began = System.nanoTime()) {
                int number = next.getAndIncrement();
                if (number >= count) {
                    return;
                }
                operation.accept(number);
                nanos.recordValue(System.nanoTime() - began);
            }
        };
        Executor threads = task -> new Thread(task).start();
        Stream.generate(() -> CompletableFuture.runAsync(caller, threads))
                .limit(callers)
                .toList()
                .forEach(CompletableFuture::join);
        long calls = nanos.getTotalCount();
        return new Result(
                calls,
                calls * 1e9 / (System.nanoTime() - start),
                nanos.getValueAtPercentile(50) / NANOS_PER_MICRO,
                nanos.getValueAtPercentile(99) / NANOS_PER_MICRO,
                (serverCpuNanos.getAsLong() - cpuBefore) / NANOS_PER_MICRO / calls);
    }
}
