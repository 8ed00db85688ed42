package io.pentacosm.gateway.gremlin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import io.cucumber.core.options.CommandlineOptionsParser;
import io.cucumber.core.runtime.Runtime;
import io.cucumber.plugin.ConcurrentEventListener;
import io.cucumber.plugin.event.EventPublisher;
import io.cucumber.plugin.event.Status;
import io.cucumber.plugin.event.TestCaseFinished;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.yaml.snakeyaml.Yaml;

/**
 * TinkerPop's own scenarios, from the gremlin-test artifact, sent by the Java driver. Every one runs: those in
 * gherkin-exclusions.yaml must fail, and no other may.
 */
@Tag("reference")
class GherkinTest {
    private static final int REQUIRED_PASSES = 1900;

    @Test
    void scenariosPassOverTheWire() throws IOException {
        List<TestCaseFinished> outcomes = runScenarios();
        Set<String> excluded = exclusions();
        Map<Status, Long> counts = outcomes.stream()
                .collect(Collectors.groupingBy(outcome -> outcome.getResult().getStatus(), Collectors.counting()));
        System.out.println("Gherkin scenarios: " + counts);

        List<String> unexpected = new ArrayList<>();
        List<String> failed = new ArrayList<>();
        for (TestCaseFinished outcome : outcomes) {
            String name = outcome.getTestCase().getName();
            // A scenario is skipped only by its own steps, when Gherkin or the grammar cannot express it.
            if (!Set.of(Status.PASSED, Status.SKIPPED)
                    .contains(outcome.getResult().getStatus())) {
                failed.add(name);
                if (!excluded.contains(name)) {
                    unexpected.add(name + ": "
                            + String.valueOf(outcome.getResult().getError()).replace('\n', ' '));
                }
            }
        }
        SoftAssertions.assertSoftly(softly -> {
            softly.assertThat(String.join("\n", unexpected)).as("failures").isEmpty();
            softly.assertThat(excluded.stream().filter(name -> !failed.contains(name)))
                    .as("exclusions that pass")
                    .isEmpty();
        });
        assertThat(counts.get(Status.PASSED)).isGreaterThanOrEqualTo(REQUIRED_PASSES);
    }

    private static List<TestCaseFinished> runScenarios() {
        List<TestCaseFinished> outcomes = new ArrayList<>();
        ConcurrentEventListener collector = new ConcurrentEventListener() {
            @Override
            public void setEventPublisher(EventPublisher events) {
                events.registerHandlerFor(TestCaseFinished.class, outcomes::add);
            }
        };
        var options = new CommandlineOptionsParser(System.out)
                .parse(
                        "--glue",
                        "org.apache.tinkerpop.gremlin.features",
                        "--name",
                        System.getProperty("gherkin.name", ".*"),
                        "classpath:org/apache/tinkerpop/gremlin/test/features")
                .setObjectFactoryClass(GherkinWorld.Factory.class)
                .setNoSummary()
                .build();
        try {
            Runtime.builder()
                    .withRuntimeOptions(options)
                    .withAdditionalPlugins(collector)
                    .build()
                    .run();
        } finally {
            GherkinWorld.INSTANCE.close();
        }
        return outcomes;
    }

    /** The file lists scenario names under each reason. */
    private static Set<String> exclusions() throws IOException {
        Map<String, List<String>> byReason =
                new Yaml().load(Resources.toString(Resources.getResource("gremlin/gherkin-exclusions.yaml"), UTF_8));
        return byReason.values().stream().flatMap(List::stream).collect(Collectors.toSet());
    }
}
