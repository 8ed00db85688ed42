package io.pentacosm.cassandra.storage;

import com.google.common.primitives.Ints;
import io.pentacosm.cassandra.mapping.Mapping;
import io.pentacosm.cassandra.mapping.SchemalessMapping;
import io.pentacosm.cassandra.mapping.TypedMapping;
import io.pentacosm.cassandra.plan.Request;
import io.pentacosm.cassandra.plan.Result;
import io.pentacosm.cassandra.row.Slice;
import io.pentacosm.cassandra.schema.Columns;
import io.pentacosm.cassandra.schema.Index;
import io.pentacosm.cassandra.schema.Table;
import io.pentacosm.cassandra.schema.TableOptions;
import io.pentacosm.cassandra.select.RowCursor;
import io.pentacosm.cassandra.select.RowSource;
import io.pentacosm.cassandra.type.Value;
import io.pentacosm.core.Container;
import io.pentacosm.core.catalog.ContainerDefinition;
import io.pentacosm.core.catalog.ContainerSettings;
import io.pentacosm.core.item.ItemKey;
import io.pentacosm.core.item.Key;
import io.pentacosm.core.rule.Rule;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A container, under one version of its definition. */
public record StoredTable(
        Table table,
        Mapping mapping,
        Container container,
        @Nullable Rule schema) implements RowSource {
    public static StoredTable of(String keyspace, ContainerDefinition definition, Container container) {
        ContainerSettings settings = definition.settings();
        Rule schema = settings.schema();
        Mapping mapping = schema == null
                ? new SchemalessMapping(settings.keys(), definition.fields())
                : new TypedMapping(Columns.of(keyspace, schema.source()));
        UUID id = UUID.nameUUIDFromBytes(Ints.toByteArray(definition.id()));
        Table table = new Table(
                keyspace,
                definition.name(),
                id,
                mapping.columns(),
                Index.among(settings.indexes()),
                TableOptions.of(settings),
                settings.throughput());
        return new StoredTable(table, mapping, container, schema);
    }

    public boolean isOutdated() {
        return !Objects.equals(schema, container.settings().schema());
    }

    /** The same container, under its present schema. */
    public StoredTable current() {
        return isOutdated() ? of(table.keyspace(), container.definition(), container) : this;
    }

    @Override
    public CompletableFuture<Result> read(Scan scan, Request request, Function<RowCursor, Result> work) {
        List<List<Value>> keys = scan.extent().partitions();
        return container.readAsync(request.meter(), reader -> {
            PartitionReader partitions =
                    new PartitionReader(this, reader, scan, request.scope().nowMillis());
            return work.apply(keys != null ? new ListedCursor(partitions, keys) : new ScanCursor(partitions));
        });
    }

    /** What writers of one row, or with null of a partition's static columns, queue for. */
    public ItemKey itemKey(List<Value> partition, @Nullable Slice row) {
        Key key = mapping.partitionKey(partition);
        return row == null
                ? HiddenKeys.partition(key)
                : ItemKey.of(key, mapping.id(key, row.start().prefix()));
    }
}
