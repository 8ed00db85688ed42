package io.pentacosm.cassandra.function;

import static io.pentacosm.cassandra.error.CqlException.invalid;
import static io.pentacosm.cassandra.error.CqlException.require;
import static io.pentacosm.cassandra.type.NativeType.ASCII;
import static io.pentacosm.cassandra.type.NativeType.BLOB;
import static io.pentacosm.cassandra.type.NativeType.DATE;
import static io.pentacosm.cassandra.type.NativeType.DECIMAL;
import static io.pentacosm.cassandra.type.NativeType.DURATION;
import static io.pentacosm.cassandra.type.NativeType.INET;
import static io.pentacosm.cassandra.type.NativeType.INT;
import static io.pentacosm.cassandra.type.NativeType.TEXT;
import static io.pentacosm.cassandra.type.NativeType.TIMEUUID;
import static io.pentacosm.cassandra.type.NativeType.VARINT;

import io.pentacosm.cassandra.type.CompositeType;
import io.pentacosm.cassandra.type.CqlDuration;
import io.pentacosm.cassandra.type.CqlType;
import io.pentacosm.cassandra.type.FieldsType;
import io.pentacosm.cassandra.type.NativeType;
import io.pentacosm.cassandra.type.Texts;
import io.pentacosm.cassandra.type.Value;
import io.pentacosm.cassandra.type.VectorType;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.stream.IntStream;

/** The functions that hide a value, or part of it. */
final class MaskFunctions {
    private static final int MAX_DIMENSION = 8192;

    private MaskFunctions() {}

    static void addTo(Functions functions) {
        functions.addGeneric(
                "mask_null",
                site -> Overload.lenient(List.of(site.argument(0)), site.argument(0), arguments -> Value.NULL));
        functions.addGeneric(
                "mask_default",
                site -> Overload.lenient(
                        List.of(site.argument(0)), site.argument(0), arguments -> standard(site.argument(0))));
        functions.addGeneric(
                "mask_replace",
                site -> Overload.lenient(
                        List.of(site.argument(0), site.argument(0)), site.argument(0), arguments -> arguments.get(1)));
        functions.addGeneric("mask_inner", site -> partial(site, true));
        functions.addGeneric("mask_outer", site -> partial(site, false));
        functions.addGeneric("mask_hash", site -> {
            site.requireArguments(1, 2);
            return Overload.lenient(
                    List.of(site.argument(0), TEXT).subList(0, site.arguments().size()), BLOB, MaskFunctions::hash);
        });
    }

    private static Value standard(CqlType type) {
        if (type instanceof CompositeType composite) {
            int count = type instanceof VectorType vector
                    ? vector.dimension()
                    : type instanceof FieldsType ? composite.parameters().size() : 0;
            require(
                    !(type instanceof VectorType vector)
                            || (count <= MAX_DIMENSION && vector.element() instanceof NativeType),
                    "The vector is too large to mask");
            return composite.join(IntStream.range(0, count)
                    .mapToObj(i -> standard(composite.partType(i)))
                    .toList());
        }
        NativeType simple = (NativeType) type;
        return switch (simple) {
            case TEXT, ASCII -> Value.of("****");
            case BLOB -> Value.EMPTY;
            case INET -> Value.ofInt(0);
            case DATE -> Value.ofEpochDay(0);
            case DURATION -> new CqlDuration(0, 0, 0).toValue();
            case VARINT, DECIMAL -> Numerics.write(simple, 0);
            case TIMEUUID -> Texts.parse(TIMEUUID, "13814000-1dd2-11b2-8080-808080808080");
            default -> Value.of(new byte[simple.width()]);
        };
    }

    private static Overload partial(Functions.Site site, boolean inner) {
        site.requireArguments(3, 4);
        CqlType type = site.argument(0);
        require(TEXT.accepts(type), "%s takes text", site.name());
        return Overload.lenient(
                List.of(type, INT, INT, TEXT).subList(0, site.arguments().size()), type, arguments -> {
                    String padding = arguments.size() == 4 && arguments.get(3).isPresent()
                            ? arguments.get(3).asText()
                            : "*";
                    require(padding.length() == 1, "The padding of %s must be one character", site.name());
                    char[] text = arguments.get(0).asText().toCharArray();
                    long begin =
                            arguments.get(1).isEmpty() ? 0 : arguments.get(1).asLong();
                    long end = text.length
                            - (arguments.get(2).isEmpty() ? 0 : arguments.get(2).asLong());
                    for (int i = 0; i < text.length; i++) {
                        text[i] = (i >= begin && i < end) == inner ? padding.charAt(0) : text[i];
                    }
                    return arguments.get(0).isNull() ? Value.NULL : Value.of(new String(text));
                });
    }

    private static Value hash(List<Value> arguments) {
        String algorithm = arguments.size() == 2 && arguments.get(1).isPresent()
                ? arguments.get(1).asText()
                : "SHA-256";
        try {
            MessageDigest digest = MessageDigest.getInstance(algorithm);
            return arguments.get(0).isNull()
                    ? Value.NULL
                    : Value.of(digest.digest(arguments.get(0).bytes()));
        } catch (NoSuchAlgorithmException unknown) {
            throw invalid("Unknown hash algorithm " + algorithm);
        }
    }
}
