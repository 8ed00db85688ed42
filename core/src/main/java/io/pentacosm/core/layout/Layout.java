package io.pentacosm.core.layout;

import com.google.common.collect.Iterables;
import com.google.common.primitives.Longs;
import io.pentacosm.core.catalog.CatalogKeys;
import io.pentacosm.core.catalog.ContainerDefinition;
import io.pentacosm.core.catalog.ContainerSettings;
import io.pentacosm.core.catalog.Extensions;
import io.pentacosm.core.catalog.IndexDefinition;
import io.pentacosm.core.catalog.IndexState;
import io.pentacosm.core.catalog.KeyLayout;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.item.Stamp;
import io.pentacosm.core.mapping.Addresses;
import io.pentacosm.core.rule.Schema;
import io.pentacosm.core.rule.Validator;
import io.pentacosm.core.store.Guard;
import io.pentacosm.core.value.Documents;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.bson.BsonDocument;
import org.jspecify.annotations.Nullable;

/** One version of a container's definition with its rules compiled. It never changes. */
public final class Layout {
    private record Retired(Expiry expiry, long untilMillis) {}

    private final ContainerDefinition definition;
    private final @Nullable Schema schema;
    private final @Nullable Validator validator;
    private final Addresses addresses;
    private final KeyCodec codec;
    private final Expiry expiry;
    private final List<Retired> retired;
    private final List<Index> indexes;
    private final Guard versionGuard;

    public Layout(ContainerDefinition definition, Extensions extensions) {
        this.definition = definition;
        ContainerSettings settings = definition.settings();
        schema = settings.schema() == null ? null : extensions.schemas().compile(settings.schema());
        validator =
                settings.validator() == null ? null : extensions.validators().compile(settings.validator());
        addresses = new Addresses(settings.keys(), schema);
        codec = new KeyCodec(settings.keys(), schema, addresses);
        Expiry current = new Expiry(settings.expiry(), extensions);
        expiry = current;
        retired = definition.indexes().retired().stream()
                .map(old -> new Retired(new Expiry(old.rules(), extensions), old.untilMillis()))
                .toList();
        indexes = definition.indexes().all().stream()
                .map(state -> compile(state, current, extensions))
                .toList();
        versionGuard = Guard.value(
                CatalogKeys.indexVersion(),
                Longs.toByteArray(definition.indexes().version()));
    }

    private static Index compile(IndexState state, Expiry expiry, Extensions extensions) {
        if (state.definition().name().equals(IndexDefinition.EXPIRY)) {
            return new ExpiryIndex(state, expiry);
        }
        return state.definition().fields().isEmpty()
                ? new PathIndex(state, extensions)
                : new FieldIndex(state, extensions);
    }

    public ContainerDefinition definition() {
        return definition;
    }

    public KeyLayout keys() {
        return definition.settings().keys();
    }

    public @Nullable Schema schema() {
        return schema;
    }

    public @Nullable Validator validator() {
        return validator;
    }

    public Addresses addresses() {
        return addresses;
    }

    public KeyCodec codec() {
        return codec;
    }

    public List<Index> indexes() {
        return indexes;
    }

    public ExpiryIndex expiryQueue() {
        return Iterables.getOnlyElement(Iterables.filter(indexes, ExpiryIndex.class));
    }

    /** Holds in a shard for as long as writes made under this layout are right. */
    public Guard versionGuard() {
        return versionGuard;
    }

    /** When the whole item expires, in milliseconds since 1970, or {@link Item#NEVER}. */
    public long expiresMillis(Item item) {
        return expiry.of(item);
    }

    /** The item without its expired fields, or null if it has expired itself. */
    public @Nullable Item live(Item stored, long nowMillis) {
        if (expiry.of(stored) <= nowMillis || endedByRetiredRules(stored)) {
            return null;
        }
        Item item = schema == null || stored.key().isNote() ? stored : schema.visible(stored, nowMillis);
        for (Stamp stamp : item.stamps().values()) {
            if (stamp.expiresMillis() <= nowMillis) {
                return withoutExpiredFields(item, nowMillis);
            }
        }
        return item;
    }

    /** A write must be timed after this, whatever its server's clock says, or rules that are gone could end its item. */
    public long retiredUntilTicks() {
        long untilMillis = 0;
        for (Retired old : retired) {
            untilMillis = Math.max(untilMillis, old.untilMillis);
        }
        return untilMillis * Item.TICKS_PER_MILLI - 1;
    }

    private boolean endedByRetiredRules(Item item) {
        for (Retired old : retired) {
            if (item.modifiedTicks() / Item.TICKS_PER_MILLI < old.untilMillis
                    && old.expiry.of(item) <= old.untilMillis) {
                return true;
            }
        }
        return false;
    }

    private static Item withoutExpiredFields(Item item, long nowMillis) {
        BsonDocument body = Documents.fields(item.body());
        Map<String, Stamp> stamps = new LinkedHashMap<>();
        item.stamps().forEach((field, stamp) -> {
            if (stamp.expiresMillis() > nowMillis) {
                stamps.put(field, stamp);
            } else {
                body.remove(field);
            }
        });
        return item.withFields(body, stamps);
    }
}
