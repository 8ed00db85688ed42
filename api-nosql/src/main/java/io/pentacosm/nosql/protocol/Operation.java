package io.pentacosm.nosql.protocol;

/** What a request does to a resource, or to a list of resources. */
public enum Operation {
    CREATE("post", Effect.WRITES),
    UPSERT("post", Effect.WRITES),
    READ("get", Effect.READS),
    REPLACE("put", Effect.WRITES),
    PATCH("patch", Effect.WRITES),
    DELETE("delete", Effect.WRITES),
    LIST("get", Effect.READS),
    QUERY("post", Effect.READS),
    PLAN("post", Effect.READS),
    BATCH("post", Effect.WRITES),
    EXECUTE("post", Effect.WRITES),
    /** Asks only for headers. Direct mode clients use it to learn how far a replica has come. */
    HEAD("head", Effect.READS);

    private enum Effect {
        READS,
        WRITES
    }

    private final String verb;
    private final Effect effect;

    Operation(String verb, Effect effect) {
        this.verb = verb;
        this.effect = effect;
    }

    /** The HTTP method as signatures spell it, on either transport. */
    public String verb() {
        return verb;
    }

    public boolean writes() {
        return effect == Effect.WRITES;
    }
}
