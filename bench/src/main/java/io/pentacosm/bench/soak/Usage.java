package io.pentacosm.bench.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pentacosm.bench.RunningServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a server holds at one moment. The heap is measured after a full collection. */
record Usage(long heapMegabytes, long residentMegabytes, long threads, long sockets, long files) {
    private static final Pattern HISTOGRAM_TOTAL = Pattern.compile("Total +\\d+ +(\\d+)");

    static Usage of(RunningServer server) throws IOException {
        List<Path> handles;
        try (Stream<Path> open = Files.list(server.proc().resolve("fd"))) {
            handles = open.toList();
        }
        long sockets = handles.stream().filter(Usage::isSocket).count();
        return new Usage(
                liveHeapBytes(server) >> 20,
                server.status("VmRSS") >> 10,
                server.status("Threads"),
                sockets,
                handles.size() - sockets);
    }

    private static boolean isSocket(Path handle) {
        try {
            return Files.readSymbolicLink(handle).toString().startsWith("socket:");
        } catch (IOException closedMeanwhile) {
            return false;
        }
    }

    private static long liveHeapBytes(RunningServer server) throws IOException {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        Process histogram =
                new ProcessBuilder(jcmd, server.proc().getFileName().toString(), "GC.class_histogram").start();
        Matcher total =
                HISTOGRAM_TOTAL.matcher(new String(histogram.getInputStream().readAllBytes(), UTF_8));
        if (!total.find()) {
            throw new IOException("The server gave no histogram of its heap.");
        }
        return Long.parseLong(total.group(1));
    }
}
