package io.pentacosm.gateway.cassandra;

import com.google.common.collect.Iterables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The written cases of one topic, which run in order in a keyspace named after it.
 *
 * <p>A case is a statement on one line. The lines after it that start with {@code >} are Apache Cassandra's answer, as
 * {@link Observer} words it; a statement without any succeeds with no result. Where Pentacosm differs on purpose, lines
 * that start with {@code !} give its answer, and the comment above gives the reason.
 */
record CaseFile(Path path, List<Case> cases) {
    private static final Path FOLDER = Path.of("src/test/resources/cassandra");
    private static final String NOTHING = "succeeds";

    record Case(List<String> comments, String statement, List<String> reference, List<String> deviation) {
        /** What Pentacosm must answer. */
        List<String> expected() {
            return deviation.isEmpty() ? reference : deviation.equals(List.of(NOTHING)) ? List.of() : deviation;
        }

        Case withReference(List<String> answer) {
            return new Case(comments, statement, answer, deviation);
        }

        private Stream<String> lines() {
            return Stream.of(
                            comments.stream(),
                            Stream.of(statement),
                            reference.stream().map(line -> "> " + line),
                            deviation.stream().map(line -> "! " + line))
                    .flatMap(part -> part)
                    .map(String::stripTrailing);
        }
    }

    /** All of them, or those that the property {@code topics} matches. */
    static List<CaseFile> all() throws IOException {
        List<CaseFile> files = new ArrayList<>();
        try (Stream<Path> paths = Files.list(FOLDER)) {
            for (Path path : paths.sorted().toList()) {
                files.add(new CaseFile(path, parse(Files.readAllLines(path))));
            }
        }
        return files.stream()
                .filter(file -> file.topic().matches(System.getProperty("topics", ".*")))
                .toList();
    }

    private static List<Case> parse(List<String> lines) {
        List<Case> cases = new ArrayList<>();
        List<String> comments = new ArrayList<>();
        for (String line : lines) {
            if (line.isEmpty() || line.startsWith("--")) {
                comments.add(line);
            } else if (line.startsWith(">") || line.startsWith("!")) {
                Case last = Iterables.getLast(cases);
                (line.startsWith(">") ? last.reference() : last.deviation())
                        .add(line.substring(Math.min(2, line.length())));
            } else {
                cases.add(new Case(comments, line, new ArrayList<>(), new ArrayList<>()));
                comments = new ArrayList<>();
            }
        }
        return cases;
    }

    String topic() {
        return path.getFileName().toString().replace(".cql", "");
    }

    String keyspace() {
        return "on_" + topic().replace('-', '_');
    }

    void write() throws IOException {
        Files.write(path, cases.stream().flatMap(Case::lines).toList());
    }

    /** A line for each case whose answer is not the expected one. */
    List<String> differences(Observer server, Function<Case, List<String>> expected) {
        server.useNewKeyspace(keyspace());
        List<String> differences = new ArrayList<>();
        for (Case each : cases) {
            List<String> answer = server.observe(each.statement(), 1);
            if (!answer.equals(expected.apply(each))) {
                differences.add("%n%s%n   expected %s%n   but was  %s %s"
                        .formatted(each.statement(), expected.apply(each), answer, server.lastMessage()));
            }
        }
        return differences;
    }
}
