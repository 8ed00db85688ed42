package io.pentacosm.gateway.scaling;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.pentacosm.gateway.server.Keys;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A primary and its synchronous standby on loopback, from Debian's PostgreSQL or the folder {@code -Dpostgresql.bin}. */
final class ReplicatedPostgres implements AutoCloseable {
    /** PostgreSQL refuses to run as root. */
    private static final boolean IS_ROOT = System.getProperty("user.name").equals("root");

    private final Path programs = findPrograms();
    private final Path folder = Files.createTempDirectory("pentacosm-postgres");
    private final String password = Keys.random();
    private final int primaryPort = freePort();
    private final int standbyPort = freePort();

    ReplicatedPostgres() throws IOException {
        Files.writeString(folder.resolve("password"), password);
        if (IS_ROOT) {
            Files.setOwner(
                    folder,
                    folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("postgres"));
        }
    }

    void start() throws IOException {
        run("initdb", "-D", "primary", "-U", "postgres", "--pwfile=password", "-A", "scram-sha-256", "--no-sync");
        start("primary", primaryPort, "-c synchronous_standby_names=*");
        run(
                "pg_basebackup",
                "-D",
                "standby",
                "-h",
                "127.0.0.1",
                "-p",
                "" + primaryPort,
                "-U",
                "postgres",
                "-R",
                "-c",
                "fast",
                "--no-sync");
        start("standby", standbyPort, "");
    }

    String url() {
        return "postgresql://postgres:%s@127.0.0.1:%d,127.0.0.1:%d/postgres"
                .formatted(URLEncoder.encode(password, UTF_8), primaryPort, standbyPort);
    }

    /** SIGKILL for the postmaster and all its children, so that nothing is flushed or answered. */
    void killPrimary() throws IOException {
        kill("primary");
    }

    void promoteStandby() throws IOException {
        run("pg_ctl", "promote", "-D", "standby", "-w");
    }

    @Override
    public void close() throws IOException {
        kill("primary");
        // An immediate stop, unlike a kill, also frees the server's shared memory.
        if (Files.exists(pidFile("standby"))) {
            run("pg_ctl", "stop", "-D", "standby", "-m", "immediate", "-w");
        }
        MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }

    private void start(String name, int port, String more) throws IOException {
        String options = "-p " + port
                + " -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c dynamic_shared_memory_type=mmap ";
        run("pg_ctl", "start", "-D", name, "-l", name + ".log", "-w", "-o", options + more.replace("*", "'*'"));
    }

    private void kill(String name) throws IOException {
        if (Files.exists(pidFile(name))) {
            long pid = Long.parseLong(Files.readAllLines(pidFile(name)).get(0));
            ProcessHandle.of(pid).ifPresent(postmaster -> {
                List<ProcessHandle> children = postmaster.descendants().toList();
                postmaster.destroyForcibly();
                children.forEach(ProcessHandle::destroyForcibly);
            });
            Files.delete(pidFile(name));
        }
    }

    private Path pidFile(String name) {
        return folder.resolve(name).resolve("postmaster.pid");
    }

    private void run(String program, String... arguments) throws IOException {
        List<String> command =
                new ArrayList<>(IS_ROOT ? List.of("/usr/sbin/runuser", "-u", "postgres", "--") : List.of());
        command.add(programs.resolve(program).toString());
        command.addAll(List.of(arguments));
        var builder = new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
        builder.environment().keySet().removeIf(name -> name.startsWith("PG"));
        builder.environment().put("PGPASSWORD", password);
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.onExit().join().exitValue())
                .as("%s: %s", program, output)
                .isZero();
    }

    private static Path findPrograms() throws IOException {
        if (System.getProperty("postgresql.bin") != null) {
            return Path.of(System.getProperty("postgresql.bin"));
        }
        try (Stream<Path> versions = Files.list(Path.of("/usr/lib/postgresql"))) {
            return versions.map(version -> version.resolve("bin"))
                    .filter(bin -> Files.exists(bin.resolve("initdb")))
                    .max(Comparator.naturalOrder())
                    .orElseThrow();
        }
    }

    private static int freePort() throws IOException {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
