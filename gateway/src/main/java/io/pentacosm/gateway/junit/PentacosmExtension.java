package io.pentacosm.gateway.junit;

import io.pentacosm.gateway.Pentacosm;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * Runs a server for some tests, and hands it to any parameter of type {@link Pentacosm}.
 *
 * <p>With {@code @ExtendWith} on a class, or {@code @RegisterExtension} on a static field, the class and its nested
 * classes share one server. On an instance field, or with {@code @ExtendWith} on a method, each test has its own.
 *
 * <pre>{@code
 * @ExtendWith(PentacosmExtension.class)
 * class OrdersTest {
 *     @Test
 *     void savesAnOrder(Pentacosm server) { ... }
 * }
 * }</pre>
 */
public final class PentacosmExtension
        implements BeforeAllCallback, BeforeEachCallback, AfterEachCallback, AfterAllCallback, ParameterResolver {
    private final Pentacosm.Builder builder;
    private volatile @Nullable Pentacosm server;
    private @Nullable ExtensionContext owner;

    /** A server in memory, on free ports. */
    public PentacosmExtension() {
        this(Pentacosm.inMemory());
    }

    public PentacosmExtension(Pentacosm.Builder builder) {
        this.builder = builder;
    }

    /** The running server. */
    public Pentacosm server() {
        Pentacosm running = server;
        if (running == null) {
            throw new IllegalStateException(
                    "The server runs only during the tests that the extension is registered for");
        }
        return running;
    }

    @Override
    public void beforeAll(ExtensionContext context) {
        startFor(context);
    }

    @Override
    public void beforeEach(ExtensionContext context) {
        startFor(context);
    }

    @Override
    public void afterEach(ExtensionContext context) {
        stopFor(context);
    }

    @Override
    public void afterAll(ExtensionContext context) {
        stopFor(context);
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return parameter.getParameter().getType() == Pentacosm.class;
    }

    /** A test instance that serves a whole class is made before {@link #beforeAll}. */
    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        startFor(context);
        return server();
    }

    private synchronized void startFor(ExtensionContext context) {
        if (owner == null) {
            server = builder.start();
            owner = context;
        }
    }

    private synchronized void stopFor(ExtensionContext context) {
        if (context.equals(owner)) {
            server().close();
            server = null;
            owner = null;
        }
    }
}
