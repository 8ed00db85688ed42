package io.pentacosm.mongo.request;

import com.google.common.collect.Maps;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;

/** The connections of this server, and counts of what they have done. */
public final class Activity {
    private final long startNanos = System.nanoTime();
    private final AtomicInteger connections = new AtomicInteger();
    private final Set<Client> clients = ConcurrentHashMap.newKeySet();
    private final Map<String, LongAdder> commands = new ConcurrentHashMap<>();

    public Client connect(String address, String serverAddress) {
        Client client = new Client(connections.incrementAndGet(), address, serverAddress);
        clients.add(client);
        return client;
    }

    /** A read is stopped, since nobody waits for it. A write goes on, as in MongoDB, so that a retry finds it done. */
    void disconnect(Client client) {
        clients.remove(client);
        Client.Running running = client.running();
        if (running != null
                && Set.of("find", "count", "distinct")
                        .contains(running.request().name())) {
            running.request().timeLimit().kill();
        }
    }

    void count(Command command) {
        commands.computeIfAbsent(command.name(), unused -> new LongAdder()).increment();
    }

    public List<Client> clients() {
        return List.copyOf(clients);
    }

    public int connectionsMade() {
        return connections.get();
    }

    public Map<String, Long> commandCounts() {
        return new HashMap<>(Maps.transformValues(commands, LongAdder::sum));
    }

    public Duration uptime() {
        return Duration.ofNanos(System.nanoTime() - startNanos);
    }
}
