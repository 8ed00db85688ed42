package io.pentacosm.cassandra.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.datastax.oss.protocol.internal.Message;
import com.datastax.oss.protocol.internal.response.event.SchemaChangeEvent;
import com.datastax.oss.protocol.internal.response.result.ColumnSpec;
import com.datastax.oss.protocol.internal.response.result.DefaultRows;
import com.datastax.oss.protocol.internal.response.result.Prepared;
import com.datastax.oss.protocol.internal.response.result.RawType;
import com.datastax.oss.protocol.internal.response.result.RowsMetadata;
import com.datastax.oss.protocol.internal.response.result.SchemaChange;
import com.datastax.oss.protocol.internal.response.result.SetKeyspace;
import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import io.pentacosm.cassandra.engine.Compiled;
import io.pentacosm.cassandra.expression.Field;
import io.pentacosm.cassandra.plan.Result;
import io.pentacosm.cassandra.type.CollectionType;
import io.pentacosm.cassandra.type.CompositeType;
import io.pentacosm.cassandra.type.CqlType;
import io.pentacosm.cassandra.type.NativeType;
import io.pentacosm.cassandra.type.UserType;
import io.pentacosm.cassandra.type.Value;
import io.pentacosm.cassandra.type.VectorType;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Results as the protocol's messages. */
final class Replies {
    private static final String MARSHAL = "org.apache.cassandra.db.marshal.";

    private Replies() {}

    static Message of(Result result) {
        if (result instanceof Result.Rows rows) {
            return rows(rows);
        }
        if (result instanceof Result.SchemaChange change) {
            return new SchemaChange(
                    change.change().name(), change.target().name(), change.keyspace(), change.name(), List.of());
        }
        return result instanceof Result.KeyspaceSet set
                ? new SetKeyspace(set.keyspace())
                : com.datastax.oss.protocol.internal.response.result.Void.INSTANCE;
    }

    static Message event(Result.SchemaChange change) {
        return new SchemaChangeEvent(
                change.change().name(), change.target().name(), change.keyspace(), change.name(), List.of());
    }

    /**
     * The columns are sent even if the client asks to skip them. This version of the protocol cannot tell a client that
     * they have changed since it prepared the statement, and another API can add one with any write.
     */
    private static Message rows(Result.Rows rows) {
        Queue<List<@Nullable ByteBuffer>> data = new ArrayDeque<>(rows.rows().size());
        for (List<Value> row : rows.rows()) {
            data.add(Lists.<Value, @Nullable ByteBuffer>transform(row, Replies::buffer));
        }
        return new DefaultRows(new RowsMetadata(columns(rows.fields()), buffer(rows.pagingState()), null, null), data);
    }

    private static @Nullable ByteBuffer buffer(Value value) {
        return value.isPresent() ? value.buffer() : null;
    }

    static Message prepared(Value id, Compiled compiled) {
        List<Field> results = compiled.plan().resultFields();
        return new Prepared(
                id.bytes(),
                null,
                new RowsMetadata(columns(compiled.variables()), null, Ints.toArray(compiled.routingMarkers()), null),
                results.isEmpty()
                        ? new RowsMetadata(0, null, null, null)
                        : new RowsMetadata(columns(results), null, null, null));
    }

    private static List<ColumnSpec> columns(List<Field> fields) {
        List<ColumnSpec> columns = new ArrayList<>(fields.size());
        for (Field field : fields) {
            columns.add(
                    new ColumnSpec(field.keyspace(), field.table(), field.name(), columns.size(), type(field.type())));
        }
        return columns;
    }

    private static RawType type(CqlType type) {
        // Version 4 has no code for these two, so they go by the name of Cassandra's class.
        if (type == NativeType.DURATION || type instanceof VectorType) {
            return new RawType.RawCustom(className(type));
        }
        if (type instanceof NativeType simple) {
            return requireNonNull(RawType.PRIMITIVES.get(simple.protocolId()));
        }
        List<RawType> parameters =
                ((CompositeType) type).parameters().stream().map(Replies::type).toList();
        if (type instanceof UserType user) {
            Map<String, RawType> fields = new LinkedHashMap<>();
            user.fieldNames().forEach(name -> fields.put(name, parameters.get(fields.size())));
            return new RawType.RawUdt(user.keyspace(), user.name(), fields);
        }
        if (!(type instanceof CollectionType collection)) {
            return new RawType.RawTuple(parameters);
        }
        return switch (collection.kind()) {
            case LIST -> new RawType.RawList(parameters.get(0));
            case SET -> new RawType.RawSet(parameters.get(0));
            case MAP -> new RawType.RawMap(parameters.get(0), parameters.get(1));
        };
    }

    private static String className(CqlType type) {
        if (type instanceof NativeType simple) {
            return MARSHAL + simple.className();
        }
        List<String> parameters = ((CompositeType) type)
                .parameters().stream().map(Replies::className).toList();
        if (type instanceof VectorType vector) {
            return MARSHAL + "VectorType(" + parameters.get(0) + " , " + vector.dimension() + ")";
        }
        if (type instanceof UserType user) {
            return IntStream.range(0, parameters.size())
                    .mapToObj(i -> "," + hex(user.fieldNames().get(i)) + ":" + parameters.get(i))
                    .collect(joining("", MARSHAL + "UserType(" + user.keyspace() + "," + hex(user.name()), ")"));
        }
        String kind =
                type instanceof CollectionType collection ? collection.kind().name() : "TUPLE";
        return MARSHAL + kind.charAt(0) + Ascii.toLowerCase(kind.substring(1)) + "Type(" + String.join(",", parameters)
                + ")";
    }

    private static String hex(String name) {
        return HexFormat.of().formatHex(name.getBytes(UTF_8));
    }
}
