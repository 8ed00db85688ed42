package io.pentacosm.nosql.protocol;

/** What a request does to a resource, or to a list of resources. */
public enum Operation {
    CREATE("post"),
    UPSERT("post"),
    READ("get"),
    REPLACE("put"),
    PATCH("patch"),
    DELETE("delete"),
    LIST("get"),
    QUERY("post"),
    PLAN("post"),
    BATCH("post"),
    EXECUTE("post"),

    /** Asks where Direct mode serves a list of resources. */
    LOCATE("get");

    private final String verb;

    Operation(String verb) {
        this.verb = verb;
    }

    /** The HTTP method as signatures spell it, on either transport. */
    public String verb() {
        return verb;
    }

    public boolean writes() {
        return switch (this) {
            case CREATE, UPSERT, REPLACE, PATCH, DELETE, BATCH, EXECUTE -> true;
            case READ, LIST, QUERY, PLAN, LOCATE -> false;
        };
    }

    /** Whether the path has the shape that this operation needs: a list's, or a single resource's. */
    public boolean appliesTo(ResourcePath path) {
        return switch (this) {
            case CREATE, UPSERT, LIST, QUERY, PLAN, BATCH, LOCATE -> path.isList();
            case READ, REPLACE, PATCH, DELETE -> !path.isList();
            case EXECUTE -> !path.isList() || path.type() == ResourceType.PARTITION;
        };
    }
}
