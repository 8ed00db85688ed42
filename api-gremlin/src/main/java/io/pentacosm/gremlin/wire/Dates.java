package io.pentacosm.gremlin.wire;

import java.io.IOException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Date;
import org.apache.tinkerpop.gremlin.structure.io.Buffer;
import org.apache.tinkerpop.gremlin.structure.io.binary.DataType;
import org.apache.tinkerpop.gremlin.structure.io.binary.GraphBinaryReader;
import org.apache.tinkerpop.gremlin.structure.io.binary.GraphBinaryWriter;
import org.apache.tinkerpop.gremlin.structure.io.binary.TypeSerializerRegistry;
import org.apache.tinkerpop.gremlin.structure.io.binary.types.SimpleTypeSerializer;
import org.apache.tinkerpop.shaded.jackson.core.JsonGenerator;
import org.apache.tinkerpop.shaded.jackson.core.JsonParser;
import org.apache.tinkerpop.shaded.jackson.databind.DeserializationContext;
import org.apache.tinkerpop.shaded.jackson.databind.JsonDeserializer;
import org.apache.tinkerpop.shaded.jackson.databind.JsonSerializer;
import org.apache.tinkerpop.shaded.jackson.databind.SerializerProvider;
import org.apache.tinkerpop.shaded.jackson.databind.jsontype.TypeSerializer;
import org.apache.tinkerpop.shaded.jackson.databind.module.SimpleModule;

/**
 * For drivers whose only time is Date, makes that the wire form of OffsetDateTime, in both directions. Stored dates and
 * the date steps have the latter type, which those drivers cannot read and which never equals a Date.
 */
final class Dates {
    private Dates() {}

    static TypeSerializerRegistry.Builder forRequests(TypeSerializerRegistry.Builder types) {
        return types.add(dateInDisguise(), new BinaryDate());
    }

    static TypeSerializerRegistry.Builder forResponses(TypeSerializerRegistry.Builder types) {
        return types.add(OffsetDateTime.class, new BinaryDate());
    }

    static SimpleModule graphSonModule() {
        return new SimpleModule("dates")
                .addSerializer(OffsetDateTime.class, new AsDate())
                .addDeserializer(dateInDisguise(), new FromDate());
    }

    @SuppressWarnings("unchecked") // Both registries expect the reader of a class to give that class.
    private static Class<OffsetDateTime> dateInDisguise() {
        return (Class<OffsetDateTime>) (Class<?>) Date.class;
    }

    private static OffsetDateTime time(long epochMillis) {
        return Instant.ofEpochMilli(epochMillis).atOffset(ZoneOffset.UTC);
    }

    private static final class BinaryDate extends SimpleTypeSerializer<OffsetDateTime> {
        BinaryDate() {
            super(DataType.DATE);
        }

        @Override
        protected OffsetDateTime readValue(Buffer buffer, GraphBinaryReader context) {
            return time(buffer.readLong());
        }

        @Override
        protected void writeValue(OffsetDateTime time, Buffer buffer, GraphBinaryWriter context) {
            buffer.writeLong(time.toInstant().toEpochMilli());
        }
    }

    private static final class AsDate extends JsonSerializer<OffsetDateTime> {
        @Override
        public void serialize(OffsetDateTime time, JsonGenerator json, SerializerProvider provider) throws IOException {
            provider.defaultSerializeValue(Date.from(time.toInstant()), json);
        }

        @Override
        public void serializeWithType(
                OffsetDateTime time, JsonGenerator json, SerializerProvider provider, TypeSerializer type)
                throws IOException {
            serialize(time, json, provider);
        }
    }

    private static final class FromDate extends JsonDeserializer<OffsetDateTime> {
        @Override
        public OffsetDateTime deserialize(JsonParser json, DeserializationContext context) throws IOException {
            return time(json.getLongValue());
        }
    }
}
