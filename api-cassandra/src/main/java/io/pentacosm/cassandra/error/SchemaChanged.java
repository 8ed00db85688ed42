package io.pentacosm.cassandra.error;

/** The schema is no longer the one that a statement was planned for. The statement starts again, with a new plan. */
public final class SchemaChanged extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public SchemaChanged() {
        super(null, null, false, false);
    }
}
