package io.pentacosm.gateway.scaling;

import static io.pentacosm.gateway.matrix.Document.TAG;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import io.pentacosm.gateway.matrix.ApiClient.Place;
import io.pentacosm.gateway.matrix.Clients;
import io.pentacosm.gateway.matrix.View;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.server.Endpoints;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import org.bson.Document;

/** Writers on one gateway: for each API, one that inserts items; and one more that increments a counter. */
final class Traffic implements AutoCloseable {
    static final String COUNTER = "counter";
    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofMillis(100);

    /** Goes on through failures, and never repeats a write. */
    final class Writer {
        final AtomicInteger successes = new AtomicInteger();
        final List<Throwable> failures = new CopyOnWriteArrayList<>();
        private final Thread thread;

        Writer(IntConsumer write) {
            thread = new Thread(() -> {
                for (int number = 0; !stopped; number++) {
                    try {
                        write.accept(number);
                        successes.incrementAndGet();
                    } catch (RuntimeException failure) {
                        failures.add(failure);
                        Uninterruptibles.sleepUninterruptibly(PAUSE_AFTER_FAILURE);
                    }
                }
            });
            thread.setDaemon(true);
            thread.start();
        }

        /** The writes that may or may not have been applied. */
        int inDoubt() {
            return failures.size() + (thread.isAlive() ? 1 : 0);
        }
    }

    final Set<String> acknowledged = ConcurrentHashMap.newKeySet();
    final Map<Api, Writer> inserters = new EnumMap<>(Api.class);
    final Writer incrementer;

    private final Clients clients;
    private final MongoClient mongo;
    private final List<View> views = new ArrayList<>();
    private volatile boolean stopped;

    Traffic(String name, Endpoints gateway, Place place) {
        clients = new Clients(gateway);
        mongo = MongoClients.create(gateway.connectionString(Api.MONGO));
        for (Api api : Api.values()) {
            View view = clients.of(api).open(place);
            views.add(view);
            inserters.put(api, new Writer(number -> {
                String key = name + api.id() + number;
                view.insert(view.plain(key).with(TAG, key));
                acknowledged.add(key);
            }));
        }
        MongoCollection<Document> items = mongo.getDatabase(place.database()).getCollection(place.container());
        incrementer = new Writer(number -> assertThat(items.updateOne(Filters.eq(TAG, COUNTER), Updates.inc(COUNTER, 1))
                        .getModifiedCount())
                .isOne());
    }

    /** Returns once every writer has had so many more writes acknowledged. */
    void awaitProgress(int writes) {
        for (Writer writer : writers()) {
            int goal = writer.successes.get() + writes;
            Patience.until(() -> writer.successes.get() >= goal, () -> "a writer is stuck, after " + writer.failures);
        }
    }

    /** Starts no more writes. Those to a dead gateway may take their client a long time to give up. */
    void stop() {
        stopped = true;
    }

    void stopAndWait() {
        stop();
        writers().forEach(writer -> Uninterruptibles.joinUninterruptibly(writer.thread));
    }

    List<Writer> writers() {
        List<Writer> all = new ArrayList<>(inserters.values());
        all.add(incrementer);
        return all;
    }

    @Override
    public void close() {
        stop();
        writers().forEach(writer -> writer.thread.interrupt());
        views.forEach(View::close);
        clients.close();
        mongo.close();
    }
}
