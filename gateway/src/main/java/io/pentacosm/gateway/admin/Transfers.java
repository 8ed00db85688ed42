package io.pentacosm.gateway.admin;

import static io.pentacosm.gateway.admin.Messages.document;

import com.google.common.base.Ascii;
import io.pentacosm.core.Account;
import io.pentacosm.core.Container;
import io.pentacosm.core.catalog.ContainerSettings;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.mapping.JsonText;
import io.pentacosm.core.query.ItemCursor;
import io.pentacosm.core.query.ItemWriter;
import io.pentacosm.core.query.Selection;
import io.pentacosm.core.rule.Schema;
import io.pentacosm.core.throughput.Meter;
import io.pentacosm.core.value.FieldPath;
import java.util.List;
import org.bson.BsonArray;
import org.bson.BsonBinary;
import org.bson.BsonDocument;
import org.bson.BsonInt64;
import org.bson.BsonString;
import org.bson.BsonValue;

/** The server's half of import and export: batches of records. They draw on no throughput. */
record Transfers(Account account) {
    private static final int PAGE_ITEMS = 2000;
    private static final int PAGE_BYTES = 1 << 20;

    /** Takes {@code after}, a position. Gives {@code records}, {@code total}, and unless that was all, {@code next}. */
    BsonDocument export(Target target, BsonDocument arguments) {
        Container container = target.in(account);
        var mapping = new Records(container);
        byte[] after = arguments.getBinary("after", new BsonBinary(new byte[0])).getData();
        ItemCursor cursor =
                container.reader(Meter.exempt()).select(Selection.all().after(after));
        BsonArray records = new BsonArray();
        BsonDocument page =
                document("total", container.partitions().size().items()).append("records", records);
        int bytes = 0;
        for (Item item = cursor.next(); item != null; item = cursor.next()) {
            records.add(mapping.of(item));
            bytes += item.sizeInBytes();
            if (records.size() == PAGE_ITEMS || bytes >= PAGE_BYTES) {
                return page.append("next", new BsonBinary(cursor.position()));
            }
        }
        return page;
    }

    /**
     * Makes the container if it is missing. Takes {@code partitionKey} and the {@code fields} of the first record. Gives
     * {@code created}, {@code partitionKey}, whether it has a {@code schema}, and {@code since}, the server's time.
     */
    BsonDocument beginImport(Target target, BsonDocument arguments) {
        List<FieldPath> wanted = Creation.paths(arguments);
        ContainerSettings fresh = Records.settingsFor(Messages.strings(arguments, "fields"), wanted);
        boolean created = account.findContainer(target.database(), target.container()) == null;
        ContainerSettings settings =
                Creation.ensure(account, target, fresh, !wanted.isEmpty()).settings();
        long since = account.settings().clock().millis() * Item.TICKS_PER_MILLI;
        return document(
                "created",
                created,
                "partitionKey",
                Creation.partitionKeyOf(settings),
                "schema",
                settings.schema() != null,
                "since",
                since);
    }

    /**
     * Writes {@code records} up to the first that is refused. Each has a {@code record} and a {@code spareId}. With
     * {@code since}, an item written from then on may not be replaced. Gives {@code written}, and {@code idsMade} or a {@code refusal}.
     */
    BsonDocument write(Target target, BsonDocument arguments) {
        Container container = target.in(account);
        var mapping = new Records(container);
        BsonArray records = arguments.getArray("records");
        long since = arguments.getInt64("since", new BsonInt64(Long.MAX_VALUE)).getValue();
        Schema schema = arguments.containsKey("cells") ? container.schema() : null;
        return account.transact(Meter.exempt(), transaction -> {
            ItemWriter writer = transaction.on(container);
            int idsMade = 0;
            for (int index = 0; index < records.size(); index++) {
                BsonDocument each = records.get(index).asDocument();
                try {
                    BsonDocument record = each.getDocument("record");
                    Records.Write write = mapping.read(
                            schema == null ? record : typed(schema, record),
                            each.getString("spareId").getValue());
                    put(writer, write, since);
                    idsMade += write.idMade() ? 1 : 0;
                } catch (CoreException refusal) {
                    if (refusal.kind() == CoreException.Kind.CONFLICT) {
                        throw refusal;
                    }
                    return document("written", index, "refusal", refusal.getMessage());
                }
            }
            return document("written", records.size(), "idsMade", idsMade);
        });
    }

    /** With {@code cells}, text that its column does not take is read as JSON: a number, a boolean or a collection. */
    private static BsonDocument typed(Schema schema, BsonDocument cells) {
        BsonDocument record = new BsonDocument();
        cells.forEach((name, cell) -> {
            try {
                record.putAll(schema.conform(new BsonDocument(name, cell)));
            } catch (CoreException notText) {
                record.put(name, cell instanceof BsonString text ? jsonOrText(text) : cell);
            }
        });
        return record;
    }

    private static BsonValue jsonOrText(BsonString cell) {
        String text = cell.getValue();
        try {
            return JsonText.parse(text.matches("TRUE|FALSE|True|False") ? Ascii.toLowerCase(text) : text);
        } catch (CoreException notJson) {
            return cell;
        }
    }

    private static void put(ItemWriter writer, Records.Write write, long since) {
        writer.edit(write.key(), current -> {
            if (current != null && current.modifiedTicks() >= since) {
                throw CoreException.invalid("An earlier record has the same id and partition key."
                        + " Import into a new container whose --partition-key tells them apart,"
                        + " or let the last one win with --allow-duplicates.");
            }
            return write.draft();
        });
    }
}
