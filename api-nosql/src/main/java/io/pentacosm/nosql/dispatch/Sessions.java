package io.pentacosm.nosql.dispatch;

import com.google.common.base.Splitter;
import io.pentacosm.core.Partitions;
import io.pentacosm.core.catalog.PhysicalPartition;
import io.pentacosm.nosql.protocol.Header;
import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.protocol.Operation;
import io.pentacosm.nosql.protocol.ResourceType;
import io.pentacosm.nosql.protocol.Response;
import io.pentacosm.nosql.protocol.Status;
import io.pentacosm.nosql.protocol.Substatus;
import io.pentacosm.nosql.route.Call;
import io.pentacosm.nosql.route.Scope;
import io.vertx.core.Future;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Session tokens, {@code RANGE:VERSION#SEQUENCE}. Reads are strong, so a token never changes what is read, but clients
 * compare the tokens that they get back with their own.
 */
final class Sessions {
    private static final Pattern TOKEN = Pattern.compile("(\\d{1,9}+):(?:-?\\d++#)?(-?\\d{1,18}+)(?:#\\d++=-?\\d++)*+");
    private static final Splitter TOKENS = Splitter.on(',').trimResults().omitEmptyStrings();

    private Sessions() {}

    /** Refuses a read of items whose token is ahead of the store. */
    static Future<?> check(Call call) {
        String tokens = call.head().header(Header.SESSION_TOKEN);
        Operation operation = call.head().operation();
        if (tokens == null
                || call.path().type() != ResourceType.ITEM
                || operation.writes()
                || operation == Operation.PLAN) {
            return Future.succeededFuture();
        }
        Partitions partitions = call.container().partitions();
        if (call.scope().ranges().stream()
                .allMatch(range -> wanted(call, tokens, range) <= partitions.sequence(range))) {
            return Future.succeededFuture();
        }
        // Another gateway may have taken the write, so only the store can tell.
        return call.onWorker(() -> {
            for (PhysicalPartition range : call.scope().ranges()) {
                if (wanted(call, tokens, range) > partitions.latestSequence(range)) {
                    throw new NoSqlException(
                            Status.NOT_FOUND,
                            Substatus.SESSION_NOT_AVAILABLE,
                            "The read session is not available for the input session token.");
                }
            }
            return call;
        });
    }

    /** Tells the client which ranges served its request, and how far they have come. */
    static void describe(Call call, Response response) {
        Scope scope = call.knownScope();
        if (scope == null || scope.ranges().isEmpty() || call.head().operation() == Operation.PLAN) {
            return;
        }
        Partitions partitions = call.container().partitions();
        StringJoiner tokens = new StringJoiner(",");
        for (PhysicalPartition range : scope.ranges()) {
            long sequence = partitions.sequence(range);
            tokens.add(range.id() + ":-1#" + sequence);
            if (scope.ranges().size() == 1) {
                response.with(Header.RANGE_ID, range.id()).with(Header.LSN, sequence);
            }
        }
        response.with(Header.SESSION_TOKEN, tokens);
    }

    /** The sequence number that the client has seen in this range, or in one that it was split from. */
    private static long wanted(Call call, String tokens, PhysicalPartition range) {
        long wanted = 0;
        for (String text : TOKENS.split(tokens)) {
            Matcher token = TOKEN.matcher(text);
            if (!token.matches()) {
                throw call.head().invalid(Header.SESSION_TOKEN);
            }
            int id = Integer.parseInt(token.group(1));
            if (id == range.id() || range.parents().contains(id)) {
                wanted = Math.max(wanted, Long.parseLong(token.group(2)));
            }
        }
        return wanted;
    }
}
