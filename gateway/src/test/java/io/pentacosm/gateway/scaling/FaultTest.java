package io.pentacosm.gateway.scaling;

import static io.pentacosm.gateway.matrix.Document.TAG;
import static io.pentacosm.gateway.scaling.Traffic.COUNTER;
import static org.assertj.core.api.Assertions.assertThat;

import com.azure.cosmos.CosmosException;
import com.azure.data.tables.models.TableServiceException;
import com.datastax.oss.driver.api.core.AllNodesFailedException;
import com.datastax.oss.driver.api.core.servererrors.OverloadedException;
import com.google.common.base.Throwables;
import com.mongodb.MongoException;
import io.pentacosm.core.Container;
import io.pentacosm.core.feed.Change;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.query.Selection;
import io.pentacosm.core.throughput.Meter;
import io.pentacosm.gateway.Pentacosm;
import io.pentacosm.gateway.matrix.ApiClient;
import io.pentacosm.gateway.matrix.Clients;
import io.pentacosm.gateway.matrix.View;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.server.Endpoints;
import io.pentacosm.gateway.support.ServerProcess;
import io.pentacosm.gateway.support.TestServer;
import io.pentacosm.gateway.support.Wire;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.tinkerpop.gremlin.driver.exception.ResponseException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Two gateways take writes through all five APIs while a part of the system is killed. */
@Tag("postgresql")
@Timeout(600)
class FaultTest {
    private static final int WRITES = 20;

    @Test
    void aGatewayIsKilled() throws IOException {
        try (var scene = new Scene(TestServer.newStoreUrl())) {
            scene.elder.kill();
            scene.onElder.stop();

            // The dead gateway held the lease, and is still on the roster.
            scene.younger.account().ensureDatabase("afterwards");
            scene.onYounger.awaitProgress(WRITES);

            scene.onYounger.stopAndWait();
            assertThat(scene.onYounger.writers())
                    .allSatisfy(writer -> assertThat(writer.failures).isEmpty());
            scene.verify();
        }
    }

    @Test
    void thePrimaryIsKilledAndItsStandbyPromoted() throws IOException {
        try (var postgres = new ReplicatedPostgres()) {
            postgres.start();
            try (var scene = new Scene(postgres.url())) {
                postgres.killPrimary();

                scene.awaitReadiness(503);
                for (Traffic traffic : scene.traffic()) {
                    traffic.inserters.forEach((api, writer) -> Patience.until(
                            () -> writer.failures.stream()
                                    .flatMap(failure -> Throwables.getCausalChain(failure).stream())
                                    .anyMatch(FaultTest::isRetryable),
                            () -> api + " got no retryable error, but " + writer.failures));
                }

                postgres.promoteStandby();
                scene.awaitReadiness(200);
                scene.traffic().forEach(traffic -> traffic.awaitProgress(WRITES));
                scene.traffic().forEach(Traffic::stopAndWait);
                scene.verify();
            }
        }
    }

    private static boolean isRetryable(Throwable failure) {
        return (failure instanceof CosmosException noSql && noSql.getStatusCode() == 503)
                || (failure instanceof MongoException mongo && mongo.hasErrorLabel("RetryableWriteError"))
                || failure instanceof OverloadedException
                || (failure instanceof AllNodesFailedException cassandra
                        && List.of(cassandra.getSuppressed()).stream().anyMatch(FaultTest::isRetryable))
                || (failure instanceof ResponseException gremlin
                        && gremlin.getStatusAttributes()
                                .map(status -> String.valueOf(status.get("x-ms-status-code")))
                                .orElse("")
                                .equals("503"))
                || (failure instanceof TableServiceException table
                        && table.getResponse().getStatusCode() == 503);
    }

    /** The gateways under load. The elder is a process of its own; the younger lets the test look at the account. */
    private static final class Scene implements AutoCloseable {
        final ServerProcess elder;
        final Pentacosm younger;
        final Traffic onElder;
        final Traffic onYounger;
        private final Container container;
        private final FeedFollower follower;

        Scene(String store) throws IOException {
            elder = ServerProcess.start("--store", store);
            try {
                younger = Pentacosm.onStore(store).start();
                ApiClient.Place place = createContainer(younger.endpoints());
                container = younger.account().container(place.database(), place.container());
                follower = new FeedFollower(container);
                onElder = new Traffic("elder", elder.endpoints(), place);
                onYounger = new Traffic("younger", younger.endpoints(), place);
                traffic().forEach(traffic -> traffic.awaitProgress(WRITES));
            } catch (RuntimeException | Error failure) {
                elder.close();
                throw failure;
            }
        }

        private static ApiClient.Place createContainer(Endpoints gateway) {
            try (var clients = new Clients(gateway)) {
                ApiClient maker = clients.of(Api.NOSQL);
                ApiClient.Place place = maker.create("faults", maker.layouts().get(0));
                try (View view = maker.open(place)) {
                    view.insert(view.plain(COUNTER).with(TAG, COUNTER).with(COUNTER, 0));
                }
                return place;
            }
        }

        List<Traffic> traffic() {
            return List.of(onElder, onYounger);
        }

        void awaitReadiness(int status) {
            for (Endpoints gateway : List.of(elder.endpoints(), younger.endpoints())) {
                Patience.until(() -> readiness(gateway).startsWith("HTTP/1.1 " + status), () -> readiness(gateway));
            }
        }

        private static String readiness(Endpoints gateway) {
            try {
                return Wire.get(Wire.plain(gateway.port(Api.NOSQL)), "/ready", "Host: localhost");
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        void verify() {
            List<List<Change>> feed = follower.finish();
            List<Item> items = container.reader(Meter.exempt()).select(Selection.all()).stream()
                    .toList();
            List<String> tags = items.stream().map(Scene::tagOf).toList();
            int counter =
                    items.get(tags.indexOf(COUNTER)).body().getNumber(COUNTER).intValue();
            int increments = traffic().stream()
                    .mapToInt(traffic -> traffic.incrementer.successes.get())
                    .sum();
            int inDoubt = traffic().stream()
                    .mapToInt(traffic -> traffic.incrementer.inDoubt())
                    .sum();

            assertThat(tags)
                    .doesNotHaveDuplicates()
                    .containsAll(onElder.acknowledged)
                    .containsAll(onYounger.acknowledged);
            assertThat(counter).isBetween(increments, increments + inDoubt);
            assertThat(younger.account().check().problems()).isEmpty();

            assertThat(feed)
                    .hasSize(8)
                    .allSatisfy(shard -> assertThat(shard.stream().map(Change::sequence))
                            .isEqualTo(LongStream.rangeClosed(1, shard.size())
                                    .boxed()
                                    .toList()));
            List<Item> written =
                    feed.stream().flatMap(List::stream).map(Change::item).toList();
            assertThat(written.stream()
                            .map(Scene::tagOf)
                            .filter(tag -> !tag.equals(COUNTER))
                            .sorted())
                    .isEqualTo(tags.stream()
                            .filter(tag -> !tag.equals(COUNTER))
                            .sorted()
                            .toList());
            assertThat(written.stream()
                            .filter(item -> tagOf(item).equals(COUNTER))
                            .map(item -> item.body().getNumber(COUNTER).longValue()))
                    .isEqualTo(LongStream.rangeClosed(0, counter).boxed().toList());
        }

        private static String tagOf(Item item) {
            return item.body().getString(TAG).getValue();
        }

        @Override
        public void close() {
            follower.stop();
            elder.close();
            traffic().forEach(Traffic::close);
            younger.close();
        }
    }
}
