package io.pentacosm.nosql.script;

import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.query.Paging;
import io.pentacosm.nosql.query.QueryPage;
import io.pentacosm.nosql.query.QuerySpec;
import org.bson.BsonDocument;
import org.jspecify.annotations.Nullable;

/**
 * One transaction in one logical partition, as a script sees it. Links are the script's own text, by name or by rid, and
 * must be refused if they lead outside the container.
 *
 * <p>A {@link NoSqlException} goes to the script's callback, and the transaction must be able to go on after it. Any
 * other exception ends the script and is thrown to its caller.
 */
public interface ScriptHost {
    /** The container's link by rid, as its {@code _self} has it. */
    String selfLink();

    /** The container's link by name: {@code dbs/DATABASE/colls/CONTAINER}. */
    String altLink();

    BsonDocument read(String itemLink);

    BsonDocument create(String containerLink, BsonDocument item);

    BsonDocument upsert(String containerLink, BsonDocument item, @Nullable String etag);

    BsonDocument replace(String itemLink, BsonDocument item, @Nullable String etag);

    void delete(String itemLink, @Nullable String etag);

    /** A page of a query over the partition, which sees the transaction's own writes. */
    QueryPage query(String containerLink, QuerySpec query, Paging paging);
}
