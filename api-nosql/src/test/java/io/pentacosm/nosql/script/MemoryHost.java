package io.pentacosm.nosql.script;

import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.query.Paging;
import io.pentacosm.nosql.query.Queries;
import io.pentacosm.nosql.query.QueryPage;
import io.pentacosm.nosql.query.QuerySpec;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.bson.BsonDocument;
import org.bson.BsonString;

/** A partition in a map, whose items' links are {@code docs/ID}. */
final class MemoryHost implements ScriptHost {
    private final Map<String, BsonDocument> items = new LinkedHashMap<>();
    private int version;

    @Override
    public String selfLink() {
        return "docs";
    }

    @Override
    public String altLink() {
        return "dbs/shop/colls/orders";
    }

    @Override
    public BsonDocument read(String itemLink) {
        if (itemLink.equals("broken")) {
            throw new IllegalStateException("The store is away.");
        }
        if (!items.containsKey(itemLink)) {
            throw NoSqlException.notFound();
        }
        return items.get(itemLink);
    }

    @Override
    public BsonDocument create(String containerLink, BsonDocument item) {
        if (items.containsKey(linkOf(item))) {
            throw NoSqlException.conflict();
        }
        return upsert(containerLink, item, null);
    }

    @Override
    public BsonDocument upsert(String containerLink, BsonDocument item, String etag) {
        items.put(
                linkOf(item),
                item.append("_self", new BsonString(linkOf(item))).append("_etag", new BsonString("v" + version++)));
        return item;
    }

    @Override
    public BsonDocument replace(String itemLink, BsonDocument item, String etag) {
        check(itemLink, etag);
        return upsert(selfLink(), item, null);
    }

    @Override
    public void delete(String itemLink, String etag) {
        check(itemLink, etag);
        items.remove(itemLink);
    }

    @Override
    public QueryPage query(String containerLink, QuerySpec query, Paging paging) {
        return Queries.overList(query, List.copyOf(items.values()), paging);
    }

    private void check(String itemLink, String etag) {
        String current = read(itemLink).getString("_etag").getValue();
        if (etag != null && !etag.equals(current)) {
            throw NoSqlException.preconditionFailed();
        }
    }

    private static String linkOf(BsonDocument item) {
        if (!item.isString("id")) {
            throw NoSqlException.badRequest("The id is missing.");
        }
        return "docs/" + item.getString("id").getValue();
    }
}
