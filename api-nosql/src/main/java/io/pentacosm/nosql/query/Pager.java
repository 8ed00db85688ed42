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
    private final boolean ordered;
    private OrderMark order;

    Pager(QueryRun run, long fingerprint, ItemSource source, Paging paging) {
        this.run = run;
        this.fingerprint = fingerprint;
        this.source = source;
        start = Continuation.parse(paging.continuation());
        order = start.order();
        ordered = !run.descending().isEmpty();
        // An SDK merges all the groups before it shows one, and each further page would cost another scan.
        int maxItems = ClientPlan.isPartialGrouping(run.query().syntax()) ? 0 : paging.maxItems();
        page = new PageBuilder(run, maxItems, start.passed());
    }

    QueryPage page() {
        long compileNanos = run.environment().elapsedNanos();
        ScanMark rest = page.isFinished() ? null : fill();
        String token = rest == null || page.isFinished() ? null : new Continuation(page.passed(), rest, order).token();
        QueryMetrics metrics = new QueryMetrics(
                compileNanos,
                run.environment().elapsedNanos(),
                source.reads(),
                page.rows().size(),
                page.bytes());
        return new QueryPage(page.rows(), token, metrics);
    }

    /** Fills the page. This and the two ways of doing so return null if no result is left. */
    private @Nullable ScanMark fill() {
        if (!run.query().isItemByItem()) {
            return sort(source.scan());
        }
        ScanMark mark = start.scan();
        if (!ordered) {
            ItemSource.Scan scan = mark.position().length == 0 ? source.scan() : source.resume(mark.position());
            if (scan == null) {
                throw Continuation.invalid();
            }
            return new Streaming(mark, true).fill(scan);
        }
        ItemSource.Scan resumed =
                mark.query() == fingerprint && mark.position().length > 0 ? source.resume(mark.position()) : null;
        if (resumed != null && resumed.isOrdered()) {
            return new Streaming(mark, true).fill(resumed);
        }
        ItemSource.Scan scan = source.scan();
        return scan.isOrdered() ? new Streaming(ScanMark.START, order.results() == 0).fill(scan) : sort(scan);
    }

    private @Nullable ScanMark sort(ItemSource.Scan scan) {
        Predicate<SortKey> alreadyGiven = order.alreadyGiven();
        Slice slice = run.slice(scan.rest(), order.prefix(), order.results() + 1, order.results() + page.capacity());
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
        private final ScanMark from;
        private final Predicate<SortKey> alreadyGiven = order.alreadyGiven();

        /** False while a scan that had to start again is still passing what was given before. */
        private boolean caughtUp;

        private long resultsOfItem;

        Streaming(ScanMark from, boolean caughtUp) {
            this.from = from;
            this.caughtUp = caughtUp;
        }

        @Nullable
        ScanMark fill(ItemSource.Scan scan) {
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
