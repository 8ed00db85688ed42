package io.pentacosm.bench;

import com.google.common.base.Splitter;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** A server in a process of its own, on loopback, with its files in a scratch folder. */
public final class RunningServer implements AutoCloseable {
    private static final Duration START_LIMIT = Duration.ofMinutes(3);
    private static final long NANOS_PER_CLOCK_TICK = 10_000_000;

    private final Scratch folder;
    private final Process process;
    private final Duration startTime;

    /** Returns once the port takes connections. */
    public RunningServer(Scratch folder, ProcessBuilder command, int port) throws IOException {
        this.folder = folder;
        Path log = folder.path().resolve("output.log");
        long start = System.nanoTime();
        process = command.directory(folder.path().toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        while (!listens(port)) {
            if (!process.isAlive() || System.nanoTime() - start > START_LIMIT.toNanos()) {
                process.destroyForcibly();
                throw new IOException("The server did not start:\n" + Files.readString(log));
            }
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(10));
        }
        startTime = Duration.ofNanos(System.nanoTime() - start);
    }

    public static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    public Duration startTime() {
        return startTime;
    }

    /** User and system time of all threads but a JVM's compilers, whose work is warm-up rather than the cost of a request. */
    public long cpuNanos() {
        return ticks(stat(proc())) * NANOS_PER_CLOCK_TICK - compilerNanos();
    }

    public long compilerNanos() {
        try (Stream<Path> threads = Files.list(proc().resolve("task"))) {
            return NANOS_PER_CLOCK_TICK
                    * threads.map(RunningServer::stat)
                            .filter(stat -> stat.contains("CompilerThre"))
                            .mapToLong(RunningServer::ticks)
                            .sum();

        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** A number from {@code /proc/PID/status}, such as {@code VmRSS} in kilobytes or {@code Threads}. */
    public long status(String name) throws IOException {
        String line = Files.readAllLines(proc().resolve("status")).stream()
                .filter(row -> row.startsWith(name + ":"))
                .findFirst()
                .orElseThrow();
        return Long.parseLong(line.replaceAll("\\D", ""));
    }

    public Path proc() {
        return Path.of("/proc", Long.toString(process.pid()));
    }

    @Override
    public void close() throws IOException {
        process.destroyForcibly().onExit().join();
        folder.close();
    }

    private static boolean listens(int port) {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return socket.isConnected();
        } catch (IOException refused) {
            return false;
        }
    }

    private static String stat(Path task) {
        try {
            return Files.readString(task.resolve("stat"));
        } catch (IOException threadEnded) {
            return "";
        }
    }

    private static long ticks(String stat) {
        List<String> fields = Splitter.on(' ').splitToList(stat.substring(stat.lastIndexOf(')') + 2));
        return Long.parseLong(fields.get(11)) + Long.parseLong(fields.get(12));
    }
}
