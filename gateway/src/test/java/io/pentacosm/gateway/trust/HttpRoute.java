package io.pentacosm.gateway.trust;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pentacosm.core.host.Access;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.server.Endpoints;
import io.pentacosm.gateway.trust.link.HttpLink;
import io.pentacosm.gateway.trust.link.Link;
import io.pentacosm.gateway.trust.link.NoSqlLink;
import io.pentacosm.gateway.trust.link.Reply;
import io.pentacosm.gateway.trust.link.TableLink;
import io.pentacosm.nosql.protocol.ResourceType;
import io.pentacosm.table.wire.Operation;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** A request to the NoSQL or the Table API that has no effect if it is let in, since it names nothing that exists. */
record HttpRoute(Api api, String method, String path, List<String> headers, Access needs) {
    /** Made from the servers' own lists, so that a new kind of resource or operation is covered at once. */
    static Stream<HttpRoute> all() {
        return Stream.concat(
                Stream.of(ResourceType.values()).flatMap(HttpRoute::ofNoSql),
                Stream.of(Operation.values()).map(HttpRoute::ofTable));
    }

    byte[] unsigned() {
        return HttpLink.unsigned(method, path, "{}".getBytes(UTF_8), headers);
    }

    Reply send(Endpoints endpoints, Duration clockError) {
        try (var link = (HttpLink) Link.connect(api, endpoints, "")) {
            link.setClockError(clockError);
            return link.call(link.signed(method, path, "{}", headers.toArray(String[]::new)));
        }
    }

    private static Stream<HttpRoute> ofNoSql(ResourceType type) {
        Access read = type == ResourceType.PERMISSION ? Access.READ_WRITE : Access.READ_ONLY;
        if (type == ResourceType.ACCOUNT) {
            return Stream.of(noSql("GET", "/", read));
        }
        if (type == ResourceType.PARTITION) {
            String path = "/dbs/none/colls/none/operations/partitionkeydelete";
            return Stream.of(noSql("POST", path, Access.READ_WRITE));
        }
        String one = pathOf(type);
        String list = one.substring(0, one.lastIndexOf('/'));
        return Stream.of(
                noSql("GET", one, read),
                noSql("GET", list, read),
                noSql("GET", list, read, "A-IM: Incremental feed"),
                noSql("POST", list, read, "x-ms-documentdb-isquery: true"),
                noSql("POST", list, read, "x-ms-cosmos-is-query-plan-request: true"),
                noSql("POST", list, Access.READ_WRITE),
                noSql("POST", list, Access.READ_WRITE, NoSqlLink.UPSERT),
                noSql("POST", list, Access.READ_WRITE, NoSqlLink.BATCH),
                noSql("POST", one, Access.READ_WRITE),
                noSql("PUT", one, Access.READ_WRITE),
                noSql("PATCH", one, Access.READ_WRITE),
                noSql("DELETE", one, Access.READ_WRITE));
    }

    private static String pathOf(ResourceType type) {
        return type == ResourceType.ACCOUNT ? "" : pathOf(type.parent()) + "/" + type.segment() + "/none";
    }

    private static HttpRoute noSql(String method, String path, Access needs, String... headers) {
        return new HttpRoute(Api.NOSQL, method, path, List.of(headers), needs);
    }

    private static HttpRoute ofTable(Operation operation) {
        String entity = "/none(PartitionKey='p',RowKey='r')";
        return switch (operation) {
            case QUERY_TABLES -> table("GET", "/Tables");
            case GET_TABLE -> table("GET", "/Tables('none')");
            case CREATE_TABLE -> table("POST", "/Tables");
            case DELETE_TABLE -> table("DELETE", "/Tables('none')");
            case QUERY_ENTITIES -> table("GET", "/none()");
            case GET_ENTITY -> table("GET", entity);
            case INSERT_ENTITY -> table("POST", "/none");
            case UPDATE_ENTITY -> table("PUT", entity, "If-Match: *");
            case MERGE_ENTITY -> table("MERGE", entity, "If-Match: *");
            case INSERT_OR_REPLACE_ENTITY -> table("PUT", entity);
            case INSERT_OR_MERGE_ENTITY -> table("PATCH", entity);
            case DELETE_ENTITY -> table("DELETE", entity, "If-Match: *");
            // Each step of a batch is judged alone.
            case BATCH -> new HttpRoute(Api.TABLE, "POST", "/$batch", List.of(TableLink.MULTIPART), Access.READ_ONLY);
        };
    }

    private static HttpRoute table(String method, String path, String... headers) {
        return new HttpRoute(
                Api.TABLE, method, path, List.of(headers), method.equals("GET") ? Access.READ_ONLY : Access.READ_WRITE);
    }
}
