package io.pentacosm.core;

import io.pentacosm.core.host.WorkerPool;
import java.util.concurrent.Executor;

/** An account's threads. They are two pools, so that adapters' work can wait for core's without a deadlock. */
final class Pools implements AutoCloseable {
    private static final int THREADS = 64;
    private static final int MAX_WAITING = 20_000;
    private static final long STACK_BYTES = 8L << 20;

    private final WorkerPool workers = new WorkerPool("pentacosm-worker", THREADS, MAX_WAITING, STACK_BYTES);
    private final WorkerPool internal = new WorkerPool("pentacosm-core", THREADS, Integer.MAX_VALUE, STACK_BYTES);

    Executor workers() {
        return workers;
    }

    Executor internal() {
        return internal;
    }

    @Override
    public void close() {
        workers.close();
        internal.close();
    }
}
