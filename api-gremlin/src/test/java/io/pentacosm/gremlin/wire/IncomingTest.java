package io.pentacosm.gremlin.wire;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.UnpooledByteBufAllocator;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.apache.tinkerpop.gremlin.process.traversal.Bytecode;
import org.apache.tinkerpop.gremlin.process.traversal.Order;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.SubgraphStrategy;
import org.apache.tinkerpop.gremlin.structure.util.empty.EmptyGraph;
import org.apache.tinkerpop.gremlin.util.MessageSerializer;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
import org.apache.tinkerpop.gremlin.util.ser.SerializationException;
import org.apache.tinkerpop.gremlin.util.ser.Serializers;
import org.junit.jupiter.api.Test;

class IncomingTest {
    private static final Driver DRIVER = Driver.of(null);
    private static final Bytecode BYTECODE = EmptyGraph.instance()
            .traversal()
            .withStrategies(SubgraphStrategy.build().vertices(__.has("a")).create())
            .V("id")
            .has("b", P.within(1, 2L).or(P.gt(BigDecimal.TEN)))
            .property("c", Map.of("k", List.of(Set.of(ByteBuffer.wrap(new byte[] {1})))))
            .order()
            .by("d", Order.desc)
            .asAdmin()
            .getBytecode();

    @Provide
    Arbitrary<MessageSerializer<?>> formats() {
        return Arbitraries.of(Serializers.GRAPHBINARY_V1, Serializers.GRAPHSON_V2, Serializers.GRAPHSON_V3)
                .<MessageSerializer<?>>map(Serializers::simpleInstance);
    }

    /** An allocation of the claimed size would end in an OutOfMemoryError, which decoding does not catch. */
    @Property(tries = 300, seed = "7")
    void aDamagedMessageIsDecodedOrHasAProblem(
            @ForAll("formats") MessageSerializer<?> format, @ForAll @IntRange(max = 999) int place, @ForAll int damage)
            throws SerializationException {
        ByteBuf message = encode(format, BYTECODE);
        String mimeType = Incoming.readMimeType(message);
        message.setInt(message.readerIndex() + place % (message.readableBytes() - Integer.BYTES), damage);

        Incoming incoming = Incoming.decode(mimeType, DRIVER, message, false, 0);
        assertThat(incoming.problem().isEmpty()).isEqualTo(incoming.request() != null);
    }

    @Test
    void everyLengthInGraphBinaryIsChecked() throws SerializationException {
        ByteBuf whole = encode(Serializers.GRAPHBINARY_V1.simpleInstance(), BYTECODE);
        String mimeType = Incoming.readMimeType(whole);
        assertThat(Incoming.decode(mimeType, DRIVER, whole, false, 0).problem()).isEmpty();

        for (int place = 0; place <= whole.readableBytes() - Integer.BYTES; place++) {
            Incoming incoming =
                    Incoming.decode(mimeType, DRIVER, whole.copy().setInt(place, Integer.MAX_VALUE), false, 0);
            assertThat(incoming.id()).isNotNull();
        }
    }

    @Test
    void deepNestingIsRefusedInEveryFormat() throws SerializationException {
        Object nested = List.of();
        for (int depth = 0; depth < 300; depth++) {
            nested = List.of(nested);
        }
        for (Serializers format :
                List.of(Serializers.GRAPHBINARY_V1, Serializers.GRAPHSON_V3, Serializers.GRAPHSON_V1_UNTYPED)) {
            ByteBuf message = encode(format.simpleInstance(), nested);

            assertThat(Incoming.decode(Incoming.readMimeType(message), DRIVER, message, false, 0)
                            .problem())
                    .containsAnyOf("nest", "Depth");
        }
    }

    private static ByteBuf encode(MessageSerializer<?> format, Object gremlin) throws SerializationException {
        RequestMessage request =
                RequestMessage.build("bytecode").addArg("gremlin", gremlin).create();
        return format.serializeRequestAsBinary(request, new UnpooledByteBufAllocator(false));
    }
}
