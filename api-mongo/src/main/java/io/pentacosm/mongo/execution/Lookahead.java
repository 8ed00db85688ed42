package io.pentacosm.mongo.execution;

import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A stream whose next row can be seen before it is taken. */
public final class Lookahead implements DocumentStream {
    private final DocumentStream source;
    private @Nullable Row ahead;
    private boolean ended;

    public Lookahead(DocumentStream source) {
        this.source = source;
    }

    public @Nullable Row peek() {
        if (ahead == null && !ended) {
            ahead = source.next();
            ended = ahead == null;
        }
        return ahead;
    }

    /** The next row if it passes the test, else null. */
    public @Nullable Row nextIf(Predicate<Row> test) {
        Row row = peek();
        return row != null && test.test(row) ? next() : null;
    }

    /** Hands rows to the consumer for as long as they pass the test. */
    public void takeWhile(Predicate<Row> test, Consumer<Row> consumer) {
        for (Row row = nextIf(test); row != null; row = nextIf(test)) {
            consumer.accept(row);
        }
    }

    @Override
    public @Nullable Row next() {
        Row row = peek();
        ahead = null;
        return row;
    }

    @Override
    public void close() {
        source.close();
    }
}
