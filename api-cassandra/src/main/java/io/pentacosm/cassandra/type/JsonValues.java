package io.pentacosm.cassandra.type;

import static io.pentacosm.cassandra.error.CqlException.invalid;
import static io.pentacosm.cassandra.error.CqlException.require;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The JSON of {@code SELECT JSON}, {@code INSERT JSON}, {@code to_json} and {@code from_json}. */
public final class JsonValues {
    private static final JsonFactory FACTORY = new JsonFactory();

    private JsonValues() {}

    public static String format(CqlType type, Value value) {
        if (!value.isPresent()) {
            return "null";
        }
        if (type instanceof NativeType simple) {
            return formatNative(simple, value);
        }
        CompositeType composite = (CompositeType) type;
        List<Value> parts = composite.split(value);
        if (type instanceof UserType user) {
            return formatObject(user.fieldNames(), i -> format(user.partType(i), user.field(value, i)));
        }
        if (type instanceof CollectionType map && map.kind() == CollectionType.Kind.MAP) {
            return Lists.partition(parts, 2).stream()
                    .map(entry -> formatKey(map.keyType(), entry.get(0)) + ": " + format(map.valueType(), entry.get(1)))
                    .collect(joining(", ", "{", "}"));
        }
        int count = type instanceof TupleType tuple ? tuple.parameters().size() : parts.size();
        return IntStream.range(0, count)
                .mapToObj(i -> format(composite.partType(i), i < parts.size() ? parts.get(i) : Value.NULL))
                .collect(joining(", ", "[", "]"));
    }

    /** An object whose member names are CQL names, so one that is not all lower case carries its own quotes. */
    public static String formatObject(List<String> names, IntFunction<String> json) {
        return IntStream.range(0, names.size())
                .mapToObj(i -> quote(caseSensitive(names.get(i))) + ": " + json.apply(i))
                .collect(joining(", ", "{", "}"));
    }

    private static String caseSensitive(String name) {
        return name.equals(name.toLowerCase(Locale.ROOT)) ? name : '"' + name + '"';
    }

    private static String formatKey(CqlType type, Value key) {
        String json = format(type, key);
        return json.startsWith("\"") ? json : quote(json);
    }

    private static String formatNative(NativeType type, Value value) {
        String text = Texts.format(type, value);
        if (type == NativeType.TIMESTAMP) {
            return quote(text.replace('T', ' '));
        }
        if (text.isEmpty() || !(type.isNumber() || type == NativeType.BOOLEAN)) {
            return quote(text);
        }
        return text.equals("NaN") || text.endsWith("Infinity") ? "null" : text;
    }

    private static String quote(String text) {
        return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
    }

    public static Value parse(CqlType type, String json) {
        return reading(json, parser -> read(type, parser));
    }

    /** Reads an object's members by their CQL names; {@code types} refuses the names it does not know. */
    public static Map<String, Value> parseObject(String json, Function<String, CqlType> types) {
        return reading(json, parser -> readMembers(parser, types));
    }

    private interface Reader<T> {
        T read(JsonParser parser) throws IOException;
    }

    private static <T> T reading(String json, Reader<T> reader) {
        try (JsonParser parser = FACTORY.createParser(json)) {
            require(parser.nextToken() != null, "Could not decode an empty string as JSON");
            return reader.read(parser);
        } catch (JsonProcessingException malformed) {
            throw invalid("Could not decode JSON: " + malformed.getOriginalMessage());
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    private static Value read(CqlType type, JsonParser parser) throws IOException {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.VALUE_NULL) {
            return Value.NULL;
        }
        if (type instanceof NativeType simple) {
            require(fits(simple, token), "The JSON value %s is not a %s", parser.getText(), type);
            return Texts.parse(simple, parser.getText());
        }
        if (token == JsonToken.VALUE_STRING) {
            return parse(type, parser.getText());
        }
        if (type instanceof UserType user) {
            Map<String, Value> fields = readMembers(parser, name -> user.partType(user.positionOf(name)));
            return user.assemble(Lists.transform(user.fieldNames(), name -> fields.getOrDefault(name, Value.NULL)));
        }
        if (type instanceof CollectionType map && map.kind() == CollectionType.Kind.MAP) {
            return readMap(map, parser);
        }
        return readArray((CompositeType) type, parser);
    }

    private static boolean fits(NativeType type, JsonToken token) {
        return switch (token) {
            case VALUE_STRING -> true;
            case VALUE_TRUE, VALUE_FALSE -> type == NativeType.BOOLEAN;
            case VALUE_NUMBER_INT -> type.isNumber() || type == NativeType.TIMESTAMP;
            case VALUE_NUMBER_FLOAT -> type.isNumber();
            default -> false;
        };
    }

    private static Value readArray(CompositeType type, JsonParser parser) throws IOException {
        require(parser.currentToken() == JsonToken.START_ARRAY, "A %s is written as a JSON array", type);
        List<Value> parts = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            parts.add(read(type.partType(parts.size()), parser));
        }
        require(
                !(type instanceof TupleType)
                        || parts.size() == type.parameters().size(),
                "The JSON array has too few elements for %s",
                type);
        return type.assemble(parts);
    }

    private static Value readMap(CollectionType type, JsonParser parser) throws IOException {
        require(parser.currentToken() == JsonToken.START_OBJECT, "A %s is written as a JSON object", type);
        List<Value> parts = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_OBJECT) {
            String key = parser.currentName();
            parts.add(
                    type.keyType() instanceof NativeType simple
                            ? Texts.parse(simple, key)
                            : parse(type.keyType(), key));
            parser.nextToken();
            parts.add(read(type.valueType(), parser));
        }
        return type.assemble(parts);
    }

    private static Map<String, Value> readMembers(JsonParser parser, Function<String, CqlType> types)
            throws IOException {
        require(parser.currentToken() == JsonToken.START_OBJECT, "Expected a JSON object, not %s", parser.getText());
        Map<String, Value> members = new HashMap<>();
        while (parser.nextToken() != JsonToken.END_OBJECT) {
            String name = parser.currentName();
            boolean quoted = name.length() > 1 && name.startsWith("\"") && name.endsWith("\"");
            name = quoted ? name.substring(1, name.length() - 1) : name.toLowerCase(Locale.ROOT);
            parser.nextToken();
            members.put(name, read(types.apply(name), parser));
        }
        return members;
    }
}
