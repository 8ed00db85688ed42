package io.pentacosm.nosql.query;

import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.sql.value.SortKey;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Where a query goes on. It holds all that is needed, so any server can take it, before or after a restart.
 *
 * <p>An ordered query has both marks. The place in the scan is the cheaper to resume from, but it is lost when an index
 * comes or goes, and when an SDK resumes the query with a filter added; the place in the order always holds.
 *
 * @param passed how many results came before, counting those that {@code OFFSET} skipped
 */
record Continuation(long passed, ScanMark scan, OrderMark order) {
    static final Continuation START = new Continuation(0, ScanMark.START, OrderMark.START);

    private static final byte FORMAT = 1;

    /**
     * A place in the source.
     *
     * @param query the fingerprint of the query that the position is for
     * @param results how many results of the item with this number were already given
     */
    record ScanMark(long query, byte[] position, long item, long results) {
        static final ScanMark START = new ScanMark(0, new byte[0], 0, 0);
    }

    /**
     * A place among sort keys: after the first {@code results} of those that start with {@code prefix}. Only a long key
     * is cut short, to keep the token small; any other is its own prefix, and no other result's.
     */
    record OrderMark(SortKey prefix, long results) {
        static final OrderMark START = new OrderMark(SortKey.FIRST, 0);

        private static final int MAX_PREFIX_BYTES = 400;

        OrderMark after(SortKey key) {
            SortKey cut = key.prefix(MAX_PREFIX_BYTES);
            return new OrderMark(cut, cut.equals(prefix) ? results + 1 : 1);
        }

        /** A test that, shown keys in order, passes those that lie before this mark. */
        Predicate<SortKey> alreadyGiven() {
            long[] left = {results};
            return key -> {
                int order = key.prefix(MAX_PREFIX_BYTES).compareTo(prefix);
                return order < 0 || (order == 0 && left[0]-- > 0);
            };
        }
    }

    static Continuation parse(@Nullable String token) {
        if (token == null || token.isEmpty()) {
            return START;
        }
        try {
            ByteBuffer in = ByteBuffer.wrap(Base64.getUrlDecoder().decode(token));
            if (in.get() != FORMAT) {
                throw invalid();
            }
            Continuation parsed = new Continuation(
                    count(in),
                    new ScanMark(in.getLong(), bytes(in), in.getLong(), count(in)),
                    new OrderMark(SortKey.fromBytes(bytes(in)), count(in)));
            if (in.hasRemaining()) {
                throw invalid();
            }
            return parsed;
        } catch (IllegalArgumentException | BufferUnderflowException malformed) {
            throw invalid();
        }
    }

    static NoSqlException invalid() {
        return NoSqlException.badRequest("Invalid Continuation Token: it is malformed, or comes from another query.");
    }

    String token() {
        ByteArrayDataOutput out = ByteStreams.newDataOutput();
        out.write(FORMAT);
        out.writeLong(passed);
        out.writeLong(scan.query());
        write(scan.position(), out);
        out.writeLong(scan.item());
        out.writeLong(scan.results());
        write(order.prefix().toBytes(), out);
        out.writeLong(order.results());
        return Base64.getUrlEncoder().withoutPadding().encodeToString(out.toByteArray());
    }

    private static void write(byte[] bytes, ByteArrayDataOutput out) {
        out.writeChar(bytes.length);
        out.write(bytes);
    }

    private static byte[] bytes(ByteBuffer in) {
        byte[] bytes = new byte[in.getChar()];
        in.get(bytes);
        return bytes;
    }

    private static long count(ByteBuffer in) {
        long count = in.getLong();
        if (count < 0 || count > Long.MAX_VALUE / 4) {
            throw invalid();
        }
        return count;
    }
}
