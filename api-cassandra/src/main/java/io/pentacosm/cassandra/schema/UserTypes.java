package io.pentacosm.cassandra.schema;

import static io.pentacosm.cassandra.error.CqlException.invalid;
import static io.pentacosm.cassandra.error.CqlException.require;

import com.google.common.base.Ascii;
import com.google.common.collect.Maps;
import io.pentacosm.cassandra.error.CqlException;
import io.pentacosm.cassandra.syntax.Parser;
import io.pentacosm.cassandra.syntax.QualifiedName;
import io.pentacosm.cassandra.syntax.TypeName;
import io.pentacosm.cassandra.type.CollectionType;
import io.pentacosm.cassandra.type.CompositeType;
import io.pentacosm.cassandra.type.CqlType;
import io.pentacosm.cassandra.type.NativeType;
import io.pentacosm.cassandra.type.TupleType;
import io.pentacosm.cassandra.type.UserType;
import io.pentacosm.cassandra.type.VectorType;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonString;
import org.bson.BsonValue;

/** A keyspace's user types, which give type names their meaning. */
public final class UserTypes {
    /** Types nest through each other's names, out of the parser's sight. Every walk of a type visits this many at most. */
    private static final int MAX_TYPE_SIZE = 2000;

    private static final int MAX_TYPE_DEPTH = 32;

    private final String keyspace;
    private final Map<String, UserType> byName;

    private UserTypes(String keyspace, Map<String, UserType> byName) {
        this.keyspace = keyspace;
        this.byName = byName;
    }

    public static UserTypes none(String keyspace) {
        return new UserTypes(keyspace, Map.of());
    }

    public String keyspace() {
        return keyspace;
    }

    public Optional<UserType> find(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    /** Each after those that it uses, and otherwise by name. */
    public List<UserType> all() {
        return usedBy(List.copyOf(new TreeMap<>(byName).values()));
    }

    /** The user types that the given types are or contain, each after those that it uses. */
    List<UserType> usedBy(List<? extends CqlType> types) {
        Map<String, UserType> ordered = new LinkedHashMap<>();
        types.forEach(type -> collect(type, ordered));
        return List.copyOf(ordered.values());
    }

    private void collect(CqlType type, Map<String, UserType> ordered) {
        CqlType current = type instanceof UserType user ? byName.getOrDefault(user.name(), user) : type;
        if (current instanceof CompositeType composite) {
            composite.parameters().forEach(parameter -> collect(parameter, ordered));
        }
        if (current instanceof UserType user) {
            ordered.putIfAbsent(user.name(), user);
        }
    }

    /** With this type added or replaced, also inside the types that use it. */
    public UserTypes with(UserType type) {
        Map<String, UserType> changed = new HashMap<>(byName);
        changed.put(type.name(), type);
        return decode(keyspace, encode(new UserTypes(keyspace, changed).all()));
    }

    public UserTypes without(String name) {
        Map<String, UserType> changed = new HashMap<>(byName);
        changed.remove(name);
        return new UserTypes(keyspace, changed);
    }

    public CqlType resolve(TypeName name) {
        return checkSize(resolve(name, false));
    }

    public CqlType resolve(String text) {
        Optional<NativeType> simple = NativeType.named(text);
        return simple.isPresent() ? simple.get() : resolve(Parser.parseType(text));
    }

    private CqlType resolve(TypeName written, boolean frozen) {
        String name = written.name().name();
        if (written.parameters().isEmpty()) {
            CqlType type = resolveSimple(written.name());
            return frozen ? type.freeze() : type;
        }
        boolean collection = name.equals("list") || name.equals("set") || name.equals("map");
        List<CqlType> parameters = written.parameters().stream()
                .map(inner -> resolve(inner, frozen || !collection))
                .toList();
        CqlType first = parameters.get(0);
        require(!parameters.contains(NativeType.COUNTER), "Counters are not allowed inside %s", written);
        require(
                parameters.stream().noneMatch(CqlType::isMultiCell),
                "A collection or user type inside a collection must be frozen: %s",
                written);
        if (!collection) {
            if (name.equals("frozen") && first instanceof NativeType) {
                throw CqlException.syntax("Only collections, tuples and user types can be frozen, not " + first);
            }
            require(!name.equals("vector") || written.dimension() > 0, "A vector needs a positive dimension");
            return name.equals("frozen")
                    ? first
                    : name.equals("tuple") ? new TupleType(parameters) : new VectorType(first, written.dimension());
        }
        require(
                name.equals("list") || first != NativeType.DURATION,
                "Durations have no order, so they are not allowed in %s",
                written);
        return new CollectionType(CollectionType.Kind.valueOf(Ascii.toUpperCase(name)), parameters, frozen);
    }

    private CqlType resolveSimple(QualifiedName name) {
        Optional<NativeType> simple = NativeType.named(name.name());
        if (name.keyspace() == null && simple.isPresent()) {
            return simple.get();
        }
        require(
                name.keyspaceOr(keyspace).equals(keyspace),
                "A statement on keyspace %s cannot use the type %s of another",
                keyspace,
                name);
        return find(name.name()).orElseThrow(() -> invalid("Unknown type " + keyspace + "." + name.name()));
    }

    private static CqlType checkSize(CqlType type) {
        require(size(type, 0) <= MAX_TYPE_SIZE, "The type %s is made of more than %s types", type, MAX_TYPE_SIZE);
        return type;
    }

    private static int size(CqlType type, int depth) {
        require(depth <= MAX_TYPE_DEPTH, "Types may nest %s deep at most", MAX_TYPE_DEPTH);
        return type instanceof CompositeType composite
                ? 1
                        + composite.parameters().stream()
                                .mapToInt(inner -> size(inner, depth + 1))
                                .sum()
                : 1;
    }

    static BsonArray encode(List<UserType> types) {
        return Stored.array(types, type -> {
            BsonDocument formerNames = new BsonDocument();
            type.formerNames().forEach((name, position) -> formerNames.put(name, new BsonInt32(position)));
            return new BsonDocument("name", new BsonString(type.name()))
                    .append("fields", Stored.array(type.fieldNames(), BsonString::new))
                    .append("types", Stored.array(type.parameters(), field -> new BsonString(field.toString())))
                    .append("formerNames", formerNames);
        });
    }

    static UserTypes decode(String keyspace, BsonArray stored) {
        UserTypes types = new UserTypes(keyspace, new HashMap<>());
        for (BsonValue element : stored) {
            BsonDocument type = element.asDocument();
            UserType decoded = new UserType(
                    keyspace,
                    Stored.text(type, "name"),
                    type.getArray("fields").stream()
                            .map(field -> field.asString().getValue())
                            .toList(),
                    type.getArray("types").stream()
                            .map(field -> types.resolve(field.asString().getValue()))
                            .toList(),
                    Map.copyOf(Maps.transformValues(
                            type.getDocument("formerNames"),
                            position -> position.asInt32().getValue())),
                    false);
            checkSize(decoded);
            types.byName.put(decoded.name(), decoded);
        }
        return types;
    }
}
