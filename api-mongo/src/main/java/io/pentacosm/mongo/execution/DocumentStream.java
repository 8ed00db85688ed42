package io.pentacosm.mongo.execution;

import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.bson.BsonDocument;
import org.jspecify.annotations.Nullable;

/** Rows pulled one at a time, on a thread that may block. Closing a stream closes its source. */
@FunctionalInterface
public interface DocumentStream extends AutoCloseable {
    /** The next row, or null at the end. */
    @Nullable
    Row next();

    @Override
    default void close() {}

    /** Says that no row will be asked for soon, so that what was read ahead may be let go. */
    default void pause() {}

    static DocumentStream of(Iterable<? extends BsonDocument> documents) {
        Iterator<? extends BsonDocument> rest = documents.iterator();
        return () -> rest.hasNext() ? new Row(rest.next()) : null;
    }

    static DocumentStream ofRows(Iterable<Row> rows) {
        Iterator<Row> rest = rows.iterator();
        return () -> rest.hasNext() ? rest.next() : null;
    }

    /** A stream that pulls from {@code rows}, which read this stream, and closes both. */
    default DocumentStream pipe(DocumentStream rows) {
        DocumentStream source = this;
        return new DocumentStream() {
            @Override
            public @Nullable Row next() {
                return rows.next();
            }

            @Override
            public void pause() {
                source.pause();
            }

            @Override
            public void close() {
                try (source) {
                    rows.close();
                }
            }
        };
    }

    /** For a step that needs all of its input first, such as a sort: it runs when the first row is asked for. */
    default DocumentStream whenPulled(UnaryOperator<DocumentStream> step) {
        DocumentStream source = this;
        return pipe(new DocumentStream() {
            private @Nullable DocumentStream output;

            @Override
            public @Nullable Row next() {
                if (output == null) {
                    output = step.apply(source);
                }
                return output.next();
            }

            @Override
            public void close() {
                if (output != null) {
                    output.close();
                }
            }
        });
    }

    default DocumentStream filter(Predicate<Row> keep) {
        return pipe(() -> {
            Row row = next();
            while (row != null && !keep.test(row)) {
                row = next();
            }
            return row;
        });
    }

    default DocumentStream map(UnaryOperator<Row> change) {
        return pipe(() -> {
            Row row = next();
            return row == null ? null : change.apply(row);
        });
    }

    /** The rows of the streams that each row expands to, one stream after another. */
    default DocumentStream flatMap(Function<Row, DocumentStream> expand) {
        DocumentStream source = this;
        return pipe(new DocumentStream() {
            private DocumentStream current = () -> null;

            @Override
            public @Nullable Row next() {
                Row row = current.next();
                while (row == null) {
                    close();
                    Row parent = source.next();
                    if (parent == null) {
                        return null;
                    }
                    current = expand.apply(parent);
                    row = current.next();
                }
                return row;
            }

            @Override
            public void close() {
                current.close();
                current = () -> null;
            }
        });
    }

    /** This stream's rows, then those of another, which is opened only when it is needed. */
    default DocumentStream followedBy(Supplier<DocumentStream> rest) {
        DocumentStream later = of(List.of(new BsonDocument())).flatMap(placeholder -> rest.get());
        AtomicBoolean ended = new AtomicBoolean();
        return pipe(later.pipe(() -> {
            Row row = ended.get() ? null : next();
            ended.set(row == null);
            return row == null ? later.next() : row;
        }));
    }

    default DocumentStream skip(long count) {
        AtomicLong seen = new AtomicLong();
        return count == 0 ? this : filter(row -> seen.incrementAndGet() > count);
    }

    default DocumentStream limit(long count) {
        AtomicLong asked = new AtomicLong();
        return count == Long.MAX_VALUE ? this : pipe(() -> asked.incrementAndGet() > count ? null : next());
    }

    /** Hands every remaining row to the consumer, then closes the stream. */
    default void drain(Consumer<Row> consumer) {
        try {
            for (Row row = next(); row != null; row = next()) {
                consumer.accept(row);
            }
        } finally {
            close();
        }
    }

    /** Counts the remaining rows, then closes the stream. */
    default long count() {
        AtomicLong count = new AtomicLong();
        drain(row -> count.incrementAndGet());
        return count.get();
    }
}
