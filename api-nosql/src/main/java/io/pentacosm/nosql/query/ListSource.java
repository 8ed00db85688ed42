package io.pentacosm.nosql.query;

import com.google.common.primitives.Longs;
import io.pentacosm.nosql.protocol.Rid;
import io.pentacosm.nosql.sql.InputItem;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.jspecify.annotations.Nullable;

/** Resources held in a list, read in the order of their numbers so that a page resumes rightly after a deletion. */
final class ListSource implements ItemSource {
    private final List<InputItem> items;

    /** A document without a {@code _rid} is numbered by its place in the list. */
    ListSource(List<BsonDocument> documents) {
        items = IntStream.range(0, documents.size())
                .mapToObj(index -> numbered(documents.get(index), index))
                .sorted(Comparator.comparingLong(InputItem::number))
                .toList();
    }

    private static InputItem numbered(BsonDocument document, int index) {
        Rid rid = document.get("_rid") instanceof BsonString text ? Rid.parse(text.getValue()) : null;
        return new InputItem(document, rid == null ? index : rid.number());
    }

    @Override
    public Scan scan() {
        return after(new byte[0]);
    }

    @Override
    public @Nullable Scan resume(byte[] position) {
        return position.length == Long.BYTES ? after(position) : null;
    }

    private Scan after(byte[] position) {
        Iterator<InputItem> rest = items.stream()
                .filter(item -> position.length == 0 || item.number() > Longs.fromByteArray(position))
                .iterator();
        return new Scan() {
            private byte[] last = position;

            @Override
            public @Nullable InputItem next() {
                if (!rest.hasNext()) {
                    return null;
                }
                InputItem item = rest.next();
                last = Longs.toByteArray(item.number());
                return item;
            }

            @Override
            public byte[] position() {
                return last;
            }

            @Override
            public boolean isOrdered() {
                return false;
            }
        };
    }

    @Override
    public Reads reads() {
        return new Reads(items.size(), 0, 0, () -> IndexUse.NONE, null);
    }
}
