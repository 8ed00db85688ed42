package io.pentacosm.nosql.script;

/** Carries a failure out of a script. It is an error because Rhino then runs neither {@code catch} nor {@code finally}. */
final class Abort extends Error {
    private static final long serialVersionUID = 1L;

    private final RuntimeException failure;

    Abort(RuntimeException failure) {
        super(null, failure, false, false);
        this.failure = failure;
    }

    RuntimeException failure() {
        return failure;
    }
}
