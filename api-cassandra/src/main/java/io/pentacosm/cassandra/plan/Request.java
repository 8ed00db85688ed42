package io.pentacosm.cassandra.plan;

import io.pentacosm.cassandra.expression.Scope;
import io.pentacosm.cassandra.row.Cell;
import io.pentacosm.cassandra.type.Value;
import io.pentacosm.core.throughput.Meter;
import java.net.InetSocketAddress;

/**
 * One run of a statement.
 *
 * @param pageSize zero or less for all rows at once
 * @param pagingState null for the first page
 * @param clientMicros the client's time for writes that name none, or {@link Cell#NO_TIME}
 * @param localAddress where the client reached this server
 */
public record Request(Scope scope, int pageSize, Value pagingState, long clientMicros, InetSocketAddress localAddress) {
    public Meter meter() {
        return scope.meter();
    }
}
