package io.pentacosm.mongo.mapping;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.pentacosm.core.Container;
import io.pentacosm.core.item.Draft;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.item.ItemKey;
import io.pentacosm.core.mapping.Addresses;
import io.pentacosm.core.mapping.Merge;
import io.pentacosm.core.mapping.ReservedNames;
import io.pentacosm.core.value.BsonCursor;
import io.pentacosm.core.value.ByteBuilder;
import io.pentacosm.core.value.Documents;
import io.pentacosm.core.value.FieldPath;
import io.pentacosm.core.value.Tagged;
import io.pentacosm.mongo.value.DottedPath;
import io.pentacosm.mongo.value.Values;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.bson.RawBsonDocument;
import org.jspecify.annotations.Nullable;

/** The MongoDB view of one container. {@code _id} is the item's id and comes first; a stored field of that name shows as {@code ~_id}. Values that BSON lacks show in their plain form. */
public record DocumentMapping(Addresses addresses) {
    private static final ReservedNames NAMES = ReservedNames.of(Values.ID);

    public static RawBsonDocument view(Container container, Item item) {
        return new DocumentMapping(container.addresses()).view(item);
    }

    public RawBsonDocument view(Item item) {
        return view(addresses.idValue(item.key().id()), item);
    }

    /** The view for rules, which core runs on an item alone. It differs only in that an id of several parts is an array. */
    public static RawBsonDocument viewAlone(Item item) {
        return view(item.key().id().asValue(), item);
    }

    private static RawBsonDocument view(BsonValue storedId, Item item) {
        BsonValue id = Tagged.toPlain(storedId);
        ByteBuilder out = new ByteBuilder().putUnsigned(0, Integer.BYTES);
        copyFields(Documents.raw(new BsonDocument(Values.ID, id)), name -> name, out);
        copyFields(item.plainBody(), NAMES::shown, out);
        return finish(out);
    }

    /** The address of a document that has an {@code _id}. */
    public ItemKey keyOf(BsonDocument document) {
        return addresses.keyOf(
                addresses.idOfValue(requireNonNull(Documents.get(document, Values.ID))), bodyOf(document));
    }

    /** What to store for a document, keeping the stored form of each value that looks as it did in the old item. */
    public static Draft apply(@Nullable Item old, BsonDocument document) {
        RawBsonDocument body = bodyOf(document);
        return Draft.of(old == null || !old.tagged() ? body : Merge.EXACT.document(old.body(), old.plainBody(), body));
    }

    /** Where a path of the view lies in an item, or null for a path inside {@code _id}, which core cannot name. */
    public static @Nullable FieldPath storedPath(DottedPath path) {
        String first = NAMES.stored(path.part(0));
        if (first == null) {
            return path.length() == 1 ? FieldPath.ID : null;
        }
        List<String> names = new ArrayList<>(path.parts());
        names.set(0, first);
        return FieldPath.of(names);
    }

    /** The view's name for a path of an item. The modified time, which the view lacks, goes by Cosmos DB's name. */
    public static DottedPath shownPath(FieldPath path) {
        return switch (path.source()) {
            case ID -> DottedPath.ID;
            case MODIFIED -> DottedPath.of("_ts");
            case BODY -> {
                List<String> names = new ArrayList<>(path.names());
                names.set(0, NAMES.shown(names.get(0)));
                yield new DottedPath(names);
            }
        };
    }

    private static RawBsonDocument bodyOf(BsonDocument document) {
        ByteBuilder out = new ByteBuilder().putUnsigned(0, Integer.BYTES);
        copyFields(Documents.raw(document), NAMES::stored, out);
        return finish(out);
    }

    /** Copies bytes without decoding values. A field whose new name is null is left out. */
    private static void copyFields(
            RawBsonDocument document, Function<String, @Nullable String> rename, ByteBuilder out) {
        for (BsonCursor field = new BsonCursor(document); field.next(); ) {
            byte[] bytes = field.bytes();
            byte initial = bytes[field.fieldStart() + 1];
            if (initial != '_' && initial != '~') {
                out.put(bytes, field.fieldStart(), field.fieldEnd() - field.fieldStart());
                continue;
            }
            String name = rename.apply(field.name());
            if (name != null) {
                out.put(bytes[field.fieldStart()])
                        .put(name.getBytes(UTF_8))
                        .put(0)
                        .put(bytes, field.valueStart(), field.fieldEnd() - field.valueStart());
            }
        }
    }

    private static RawBsonDocument finish(ByteBuilder out) {
        byte[] bytes = out.put(0).toArray();
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).putInt(bytes.length);
        return new RawBsonDocument(bytes);
    }
}
