package io.pentacosm.nosql.query;

import io.pentacosm.nosql.query.Continuation.OrderMark;
import io.pentacosm.nosql.query.Continuation.ScanMark;
import io.pentacosm.nosql.sql.InputItem;
import io.pentacosm.nosql.sql.QueryRun;
import io.pentacosm.nosql.sql.Slice;
import io.pentacosm.nosql.sql.value.SortKey;
import io.pentacosm.nosql.sql.value.Values;
import java.time.Duration;
import java.util.function.Predicate;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** Gives one page of a query: by streaming where items yield their results in turn, and otherwise by a bounded sort. */
final class Pager {
    /** A page that has scanned this long is returned as it is, with a continuation. */
    private static final Duration SCAN_SLICE = Duration.ofSeconds(4);

    private final QueryRun run;
    private final long fingerprint;
    private final ItemSource source;
    private final Continuation start;
    private final PageBuilder page;
    private OrderMark order;

    Pager(QueryRun run, long fingerprint, ItemSource source, Paging paging) {
        this.run = run;
        this.fingerprint = fingerprint;
        this.source = source;
        start = Continuation.parse(paging.continuation());
        order = start.order();
        // An SDK merges all the groups before it shows one, and each further page would cost another scan.
        int maxItems = ClientPlan.isPartialGrouping(run.query().syntax()) ? 0 : paging.maxItems();
        page = new PageBuilder(run, maxItems, start.passed());
    }

    QueryPage page() {
        long compileNanos = run.environment().elapsedNanos();
        ScanMark rest = null;
        if (!page.isFinished()) {
            boolean streams = run.query().isItemByItem() && (run.descending().isEmpty() || source.isOrdered());
            rest = streams ? new Streaming().fill() : sort();
        }
        String token = rest == null || page.isFinished() ? null : new Continuation(page.passed(), rest, order).token();
        QueryMetrics metrics = new QueryMetrics(
                compileNanos,
                run.environment().elapsedNanos(),
                source.reads(),
                page.rows().size(),
                page.bytes());
        return new QueryPage(page.rows(), token, metrics);
    }

    /** Returns null if no result is left. */
    private @Nullable ScanMark sort() {
        Predicate<SortKey> alreadyGiven = order.alreadyGiven();
        Slice slice = run.slice(source.all(), order.prefix(), order.results() + 1, order.results() + page.capacity());
        for (Slice.Result result : slice.results()) {
            if (alreadyGiven.test(result.key())) {
                continue;
            }
            if (Values.isDefined(result.value()) && !page.offer(result.value())) {
                return ScanMark.START;
            }
            order = order.after(result.key());
        }
        return slice.hasMore() ? ScanMark.START : null;
    }

    private final class Streaming {
        private final boolean ordered = !run.descending().isEmpty();
        private final boolean byPosition = !ordered || start.scan().query() == fingerprint;
        private final ScanMark from = byPosition ? start.scan() : ScanMark.START;
        private final Predicate<SortKey> alreadyGiven = order.alreadyGiven();

        /** False while a scan that had to start again is still passing what was given before. */
        private boolean caughtUp = byPosition || order.results() == 0;

        private long resultsOfItem;

        /** Returns null if no result is left. */
        @Nullable
        ScanMark fill() {
            ItemSource.Scan scan = source.scan(from.position());
            while (!page.isFinished()) {
                byte[] before = scan.position();
                InputItem item = scan.next();
                if (item == null) {
                    return null;
                }
                resultsOfItem = 0;
                if (!run.forEachResult(item, result -> take(item, result))) {
                    return new ScanMark(fingerprint, before, item.number(), resultsOfItem);
                }
                if (caughtUp && run.environment().elapsedNanos() > SCAN_SLICE.toNanos()) {
                    return new ScanMark(fingerprint, scan.position(), from.item(), from.results());
                }
            }
            return null;
        }

        private boolean take(InputItem item, BsonValue result) {
            SortKey key = ordered ? run.currentKey(resultsOfItem) : SortKey.FIRST;
            caughtUp = caughtUp || !alreadyGiven.test(key);
            boolean given = !caughtUp || (item.number() == from.item() && resultsOfItem < from.results());
            if (!given) {
                if (!page.offer(result)) {
                    return false;
                }
                order = ordered ? order.after(key) : order;
            }
            resultsOfItem++;
            return true;
        }
    }
}
