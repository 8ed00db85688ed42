package io.pentacosm.nosql.script;

import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.query.Paging;
import io.pentacosm.nosql.query.QueryPage;
import io.pentacosm.nosql.query.QuerySpec;
import io.pentacosm.nosql.sql.value.Values;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** Carries out what a script asks of its container. A request is data that the script made, so nothing of it is trusted. */
record HostRequests(ScriptHost host) {

    /** Returns {@code {body, continuation}}, or {@code {error: {number, body}}}. */
    BsonValue perform(BsonValue request) {
        try {
            return dispatch(request);
        } catch (NoSqlException refusal) {
            BsonDocument error = new BsonDocument(
                            "number", Values.of(refusal.status().code()))
                    .append("body", Values.of(String.valueOf(refusal.getMessage())));
            return new BsonDocument("error", error);
        }
    }

    private BsonDocument dispatch(BsonValue request) {
        String link = text(request, "link");
        String etag = optionalText(request, "etag");
        return switch (text(request, "operation")) {
            case "read" -> new BsonDocument("body", host.read(link));
            case "create" -> new BsonDocument("body", host.create(link, item(request)));
            case "upsert" -> new BsonDocument("body", host.upsert(link, item(request), etag));
            case "replace" -> new BsonDocument("body", host.replace(link, item(request), etag));
            case "delete" -> {
                host.delete(link, etag);
                yield new BsonDocument("body", new BsonDocument());
            }
            default -> query(link, request);
        };
    }

    private BsonDocument query(String link, BsonValue request) {
        QuerySpec query = Values.property(request, "query") instanceof BsonDocument spec
                ? QuerySpec.of(spec)
                : new QuerySpec(text(request, "query"));
        BsonValue pageSize = Values.property(request, "pageSize");
        Paging paging = new Paging(
                pageSize.isNumber() ? Integer.valueOf((int) Values.number(pageSize)) : null,
                optionalText(request, "continuation"));
        QueryPage page = host.query(link, query, paging);
        BsonDocument reply = new BsonDocument("body", new BsonArray(page.rows()));
        return page.continuation() == null ? reply : reply.append("continuation", Values.of(page.continuation()));
    }

    private static BsonDocument item(BsonValue request) {
        if (Values.property(request, "item") instanceof BsonDocument item) {
            return item;
        }
        throw NoSqlException.badRequest(
                "The document body must be an object or a string representing a JSON-serialized object.");
    }

    private static String text(BsonValue request, String name) {
        String text = optionalText(request, name);
        if (text == null) {
            throw NoSqlException.badRequest("The " + name + " must be a string.");
        }
        return text;
    }

    private static @Nullable String optionalText(BsonValue request, String name) {
        return Values.property(request, name) instanceof BsonString text
                        && !text.getValue().isEmpty()
                ? text.getValue()
                : null;
    }
}
