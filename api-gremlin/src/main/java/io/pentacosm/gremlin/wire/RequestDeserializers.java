package io.pentacosm.gremlin.wire;

import com.google.common.net.InetAddresses;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.commons.configuration2.MapConfiguration;
import org.apache.tinkerpop.gremlin.process.traversal.Order;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.TraversalStrategyProxy;
import org.apache.tinkerpop.gremlin.structure.io.graphson.AbstractObjectDeserializer;
import org.apache.tinkerpop.shaded.jackson.core.JsonParser;
import org.apache.tinkerpop.shaded.jackson.databind.BeanDescription;
import org.apache.tinkerpop.shaded.jackson.databind.DeserializationConfig;
import org.apache.tinkerpop.shaded.jackson.databind.DeserializationContext;
import org.apache.tinkerpop.shaded.jackson.databind.JavaType;
import org.apache.tinkerpop.shaded.jackson.databind.JsonDeserializer;
import org.apache.tinkerpop.shaded.jackson.databind.JsonMappingException;
import org.apache.tinkerpop.shaded.jackson.databind.deser.std.StdScalarDeserializer;
import org.apache.tinkerpop.shaded.jackson.databind.module.SimpleDeserializers;
import org.apache.tinkerpop.shaded.jackson.databind.module.SimpleModule;
import org.jspecify.annotations.Nullable;

/**
 * Replaces some of GraphSON's deserializers. TinkerPop's would initialize any class that a request names and look up
 * any host name, and cannot read the strategies and orders of older drivers.
 */
final class RequestDeserializers extends SimpleDeserializers {
    private static final long serialVersionUID = 1;

    private RequestDeserializers() {}

    static SimpleModule module() {
        SimpleModule module = new SimpleModule("request-deserializers");
        module.setDeserializers(new RequestDeserializers());
        return module.addDeserializer(Class.class, new FromText<>(Class.class, RequestValues::classNamed))
                .addDeserializer(
                        Order.class, new FromText<>(Order.class, name -> Order.valueOf(RequestValues.orderName(name))))
                .addDeserializer(InetAddress.class, new FromText<>(InetAddress.class, RequestDeserializers::address));
    }

    /** The Java driver writes the loopback address by its name. */
    private static InetAddress address(String text) {
        return text.equals("localhost") ? InetAddress.getLoopbackAddress() : InetAddresses.forString(text);
    }

    @Override
    public @Nullable JsonDeserializer<?> findBeanDeserializer(
            JavaType type, DeserializationConfig config, BeanDescription bean) throws JsonMappingException {
        return type.isTypeOrSubTypeOf(TraversalStrategy.class)
                ? new StrategyDeserializer(type.getRawClass())
                : super.findBeanDeserializer(type, config, bean);
    }

    private interface Parser<T> {
        T parse(String text) throws IOException;
    }

    private static final class FromText<T> extends StdScalarDeserializer<T> {
        private static final long serialVersionUID = 1;

        private final transient Parser<T> parser;

        FromText(Class<?> type, Parser<T> parser) {
            super(type);
            this.parser = parser;
        }

        @Override
        public T deserialize(JsonParser json, DeserializationContext context) throws IOException {
            return parser.parse(json.getText());
        }
    }

    /** Drivers send a strategy's settings alone, or from 3.8 on as {@code {fqcn, conf}}. */
    private static final class StrategyDeserializer extends AbstractObjectDeserializer<Object> {
        private static final long serialVersionUID = 1;

        private final Class<?> namedType;

        StrategyDeserializer(Class<?> namedType) {
            super(Object.class);
            this.namedType = namedType;
        }

        @Override
        public Object createObject(Map<String, Object> data) {
            Map<?, ?> sent = data.get("conf") instanceof Map<?, ?> nested ? nested : data;
            Map<String, @Nullable Object> settings = new LinkedHashMap<>();
            sent.forEach((key, value) -> settings.put(String.valueOf(key), value));
            try {
                Class<?> type = namedType == TraversalStrategyProxy.class
                        ? RequestValues.classNamed(String.valueOf(data.get("fqcn")))
                        : namedType;
                return new TraversalStrategyProxy<>(
                        type.asSubclass(TraversalStrategy.class), new MapConfiguration(settings));
            } catch (IOException unknown) {
                throw new UncheckedIOException(unknown);
            }
        }
    }
}
