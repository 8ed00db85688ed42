package io.pentacosm.mongo.sort;

import com.google.common.collect.Iterators;
import io.pentacosm.core.value.Documents;
import io.pentacosm.mongo.execution.DocumentStream;
import io.pentacosm.mongo.execution.QueryContext;
import io.pentacosm.mongo.execution.Row;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Rows kept to be read several times, in temporary files once they outgrow memory. */
public final class Spool implements AutoCloseable {
    private final List<Sorter.Entry> held = new ArrayList<>();
    private final List<SpilledRun> runs = new ArrayList<>();
    private final QueryContext context;
    private long heldBytes;

    public Spool(QueryContext context) {
        this.context = context;
    }

    public void add(Row row) {
        Sorter.Entry entry = new Sorter.Entry(List.of(), row.withDocument(Documents.raw(row.document())));
        held.add(entry);
        heldBytes += Sorter.weight(entry);
        if (heldBytes > Sorter.room(context)) {
            Sorter.spill(held, runs, context);
            heldBytes = 0;
        }
    }

    /** All the rows, in order. Each call ends the stream of the call before. */
    public DocumentStream replay() {
        runs.forEach(SpilledRun::rewind);
        Iterator<Sorter.Entry> entries = Iterators.concat(Iterators.concat(runs.iterator()), held.iterator());
        return () -> {
            context.timeLimit().check();
            return entries.hasNext() ? entries.next().row() : null;
        };
    }

    @Override
    public void close() {
        runs.forEach(SpilledRun::close);
    }
}
