package io.pentacosm.core.jobs;

import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.layout.Engine;
import io.pentacosm.core.throughput.Meter;
import io.pentacosm.core.write.Attempts;
import io.pentacosm.core.write.UnitOfWork;

/** Commits a job's work in batches, which shrink while they conflict with users' writes or are too large. */
final class Batches {
    private static final int LARGEST = 256;

    /** One batch of work. */
    interface Work {
        /** Returns whether more remains. */
        boolean run(UnitOfWork unit, int size);
    }

    private final Engine engine;
    private final Attempts attempts;
    private int size = LARGEST;

    Batches(Engine engine, Attempts attempts) {
        this.engine = engine;
        this.attempts = attempts;
    }

    /** Returns whether more remains. */
    boolean step(Work work) {
        try {
            UnitOfWork unit = new UnitOfWork(engine, engine.store(), false, Meter.exempt());
            boolean more = run(work, unit);
            CoreException.await(attempts.commit(unit));
            size = Math.min(LARGEST, size * 2);
            return more;
        } catch (CoreException failure) {
            if (failure.kind() != CoreException.Kind.CONFLICT
                    && (failure.kind() != CoreException.Kind.TOO_LARGE || size == 1)) {
                throw failure;
            }
            size = Math.max(1, size / 4);
            engine.catalog().refresh();
            return true;
        }
    }

    /** A refusal counts only if no write came between the reads that led to it. */
    private boolean run(Work work, UnitOfWork unit) {
        try {
            return work.run(unit, size);
        } catch (CoreException failure) {
            if (isFinal(failure)) {
                unit.requireOneState();
            }
            throw failure;
        }
    }

    /** Whether a failure comes from the data, so that trying again would not help. */
    static boolean isFinal(CoreException failure) {
        return switch (failure.kind()) {
            case CONFLICT, THROTTLED, TIMED_OUT, UNAVAILABLE, COMMIT_UNKNOWN -> false;
            default -> true;
        };
    }
}
