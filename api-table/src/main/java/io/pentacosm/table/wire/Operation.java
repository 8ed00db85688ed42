package io.pentacosm.table.wire;

import com.google.common.base.CaseFormat;

/** Everything that a request can ask for. */
public enum Operation {
    QUERY_TABLES,
    GET_TABLE,
    CREATE_TABLE,
    DELETE_TABLE,
    QUERY_ENTITIES,
    GET_ENTITY,
    INSERT_ENTITY,
    UPDATE_ENTITY,
    MERGE_ENTITY,
    INSERT_OR_REPLACE_ENTITY,
    INSERT_OR_MERGE_ENTITY,
    DELETE_ENTITY,
    BATCH;

    private final String logName = CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.LOWER_CAMEL, name());

    public String logName() {
        return logName;
    }

    /** A batch does not write by itself: each of its steps is judged alone. */
    public boolean writes() {
        return switch (this) {
            case QUERY_TABLES, GET_TABLE, QUERY_ENTITIES, GET_ENTITY, BATCH -> false;
            default -> true;
        };
    }

    static Operation of(TableRequest request, Resource resource) {
        String verb = request.intendedVerb();
        if (resource instanceof Resource.OneEntity) {
            boolean conditional = request.header("If-Match") != null;
            return switch (verb) {
                case "GET" -> GET_ENTITY;
                case "PUT" -> conditional ? UPDATE_ENTITY : INSERT_OR_REPLACE_ENTITY;
                case "MERGE", "PATCH" -> conditional ? MERGE_ENTITY : INSERT_OR_MERGE_ENTITY;
                case "DELETE" -> DELETE_ENTITY;
                default -> throw unsupported(verb);
            };
        }
        if (resource instanceof Resource.Entities) {
            return switch (verb) {
                case "GET" -> QUERY_ENTITIES;
                case "POST" -> INSERT_ENTITY;
                default -> throw unsupported(verb);
            };
        }
        if (resource instanceof Resource.Tables) {
            return switch (verb) {
                case "GET" -> QUERY_TABLES;
                case "POST" -> CREATE_TABLE;
                default -> throw unsupported(verb);
            };
        }
        if (resource instanceof Resource.Table) {
            return switch (verb) {
                case "GET" -> GET_TABLE;
                case "DELETE" -> DELETE_TABLE;
                default -> throw unsupported(verb);
            };
        }
        if (!verb.equals("POST")) {
            throw unsupported(verb);
        }
        return BATCH;
    }

    private static TableException unsupported(String verb) {
        return ErrorCode.UNSUPPORTED_HTTP_VERB.because("The resource doesn't support the HTTP verb " + verb + ".");
    }
}
