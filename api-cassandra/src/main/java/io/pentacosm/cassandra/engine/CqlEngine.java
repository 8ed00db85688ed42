package io.pentacosm.cassandra.engine;

import static io.pentacosm.cassandra.error.CqlException.invalid;
import static io.pentacosm.cassandra.error.CqlException.require;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.hash.Hashing;
import io.pentacosm.cassandra.catalog.Schemas;
import io.pentacosm.cassandra.error.CqlException;
import io.pentacosm.cassandra.syntax.Statement;
import io.pentacosm.cassandra.type.Value;
import io.pentacosm.cassandra.write.BatchPlan;
import io.pentacosm.cassandra.write.WriteClock;
import io.pentacosm.cassandra.write.WritePlan;
import io.pentacosm.cassandra.write.Writer;
import io.pentacosm.core.Account;
import io.pentacosm.core.throughput.Meter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Parses, compiles and remembers statements for all connections. Parsing and compiling run on the workers, so the futures
 * are complete at once only for a statement that is known.
 */
public final class CqlEngine {
    private static final int CACHE_BYTES = 32 << 20;
    private static final int MAX_PREPARED_LENGTH = 256 << 10;
    /** A longer text is mostly literals, and will not come again. */
    private static final int MAX_REMEMBERED_LENGTH = 2048;

    private static final Duration TIME_LIMIT = Duration.ofSeconds(60);

    /** A statement with its current plan. */
    public record Ready(KnownStatement statement, Compiled compiled) {}

    private record Text(@Nullable String keyspace, String text) {}

    private final Account account;
    private final Schemas schemas;
    private final Writer writer;
    private final Compiler compiler;
    private final Cache<Text, KnownStatement> byText = cache();
    private final Cache<Value, KnownStatement> byId = cache();

    public CqlEngine(Account account) {
        this.account = account;
        this.schemas = new Schemas(account);
        this.writer = new Writer(account, new WriteClock(account.settings().clock()));
        this.compiler = new Compiler(account, schemas, writer);
    }

    private static <K> Cache<K, KnownStatement> cache() {
        return Caffeine.newBuilder()
                .executor(Runnable::run)
                .maximumWeight(CACHE_BYTES)
                .<K, KnownStatement>weigher((key, statement) -> statement.weight())
                .build();
    }

    public CompletableFuture<Ready> ofText(String text, @Nullable String keyspace) {
        Text key = new Text(keyspace, text);
        KnownStatement known = byText.getIfPresent(key);
        if (known != null) {
            return ready(known);
        }
        return CompletableFuture.supplyAsync(
                () -> {
                    KnownStatement statement = new KnownStatement(text, keyspace);
                    if (text.length() <= MAX_REMEMBERED_LENGTH) {
                        byText.put(key, statement);
                    }
                    return new Ready(statement, statement.compile(compiler));
                },
                account.workers());
    }

    /** Keeps the statement under an id that every server derives alike, so that a driver can prepare it again anywhere. */
    public Value prepare(Ready ready, String text, @Nullable String keyspace) {
        require(
                text.length() <= MAX_PREPARED_LENGTH,
                "A prepared statement may have %s characters at most",
                MAX_PREPARED_LENGTH);
        String scope = keyspace == null || ready.statement().namesItsKeyspace() ? "" : keyspace;
        Value id = Value.of(Arrays.copyOf(
                Hashing.sha256()
                        .hashString(scope.length() + ":" + scope + text, UTF_8)
                        .asBytes(),
                16));
        byId.put(id, ready.statement());
        return id;
    }

    public CompletableFuture<Ready> ofId(byte[] id) {
        KnownStatement known = byId.getIfPresent(Value.of(id));
        if (known == null) {
            throw CqlException.unprepared(id);
        }
        return ready(known);
    }

    private CompletableFuture<Ready> ready(KnownStatement statement) {
        Compiled compiled = statement.compiledAt(schemas.version());
        return compiled != null
                ? CompletableFuture.completedFuture(new Ready(statement, compiled))
                : CompletableFuture.supplyAsync(
                        () -> new Ready(statement, statement.compile(compiler)), account.workers());
    }

    /** The plan of a BATCH message. */
    public BatchPlan batch(Statement.Batch.Kind kind, List<Ready> members) {
        List<WritePlan> writes = new ArrayList<>();
        for (Ready member : members) {
            if (!(member.compiled().plan() instanceof WritePlan write)) {
                throw invalid("A batch takes only INSERT, UPDATE and DELETE statements");
            }
            writes.add(write);
        }
        return new BatchPlan(kind, null, writes, writer);
    }

    /** Starts the work on a worker instead of this thread. */
    public <T> CompletableFuture<T> offload(Supplier<CompletableFuture<T>> work) {
        return CompletableFuture.completedFuture(work).thenComposeAsync(Supplier::get, account.workers());
    }

    public Meter meter() {
        return account.meter().timeout(TIME_LIMIT);
    }

    public long nowMillis() {
        return account.settings().clock().millis();
    }
}
