package io.pentacosm.cassandra.define;

import static io.pentacosm.cassandra.error.CqlException.require;
import static io.pentacosm.cassandra.error.CqlException.unsupported;
import static java.util.Objects.requireNonNull;

import io.pentacosm.cassandra.catalog.Schemas;
import io.pentacosm.cassandra.error.SchemaChanged;
import io.pentacosm.cassandra.plan.Result;
import io.pentacosm.cassandra.plan.Result.SchemaChange;
import io.pentacosm.cassandra.plan.Result.SchemaChange.Change;
import io.pentacosm.cassandra.schema.Column;
import io.pentacosm.cassandra.schema.ColumnRules;
import io.pentacosm.cassandra.schema.Columns;
import io.pentacosm.cassandra.schema.Keyspace;
import io.pentacosm.cassandra.schema.UserTypes;
import io.pentacosm.cassandra.storage.StoredTable;
import io.pentacosm.cassandra.syntax.Definition;
import io.pentacosm.cassandra.syntax.QualifiedName;
import io.pentacosm.cassandra.type.CqlType;
import io.pentacosm.cassandra.type.NativeType;
import io.pentacosm.cassandra.type.UserType;
import io.pentacosm.core.Account;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** CREATE, ALTER and DROP TYPE. */
record TypeDefinitions(Account account, Schemas schemas) {
    Result run(Definition.OfType definition, @Nullable String current) {
        if (definition instanceof Definition.CreateType create) {
            return create(
                    create,
                    schemas.keyspace(Definer.changeable(create.name().keyspaceOr(current)))
                            .types());
        }
        if (definition instanceof Definition.AlterType alter) {
            return onExisting(alter.name(), current, alter.lenient(), type -> alter(type, alter.alteration()));
        }
        Definition.DropType drop = (Definition.DropType) definition;
        return onExisting(drop.name(), current, drop.lenient(), this::drop);
    }

    private Result onExisting(
            QualifiedName name, @Nullable String current, boolean lenient, Function<UserType, Result> action) {
        return schemas.findKeyspace(Definer.changeable(name.keyspaceOr(current)))
                .flatMap(keyspace -> keyspace.types().find(name.name()))
                .map(action)
                .orElseGet(() -> Definer.skip(lenient, "Type " + name + " does not exist"));
    }

    private Result create(Definition.CreateType create, UserTypes types) {
        String name = create.name().name();

        ColumnRules.checkName(name);
        if (types.find(name).isPresent()) {
            return Definer.skip(create.lenient(), "Type " + name + " already exists");
        }
        UserType empty = new UserType(types.keyspace(), name, List.of(), List.of(), Map.of(), false);
        UserType type = withFields(empty, create.fields(), types);
        return store(type, Change.CREATED, all -> all.with(type));
    }

    private static UserType withFields(UserType type, List<Definition.Member> added, UserTypes types) {
        List<String> names = new ArrayList<>(type.fieldNames());
        List<CqlType> fieldTypes = new ArrayList<>(type.parameters());
        for (Definition.Member field : added) {
            CqlType fieldType = types.resolve(field.type());
            require(fieldType != NativeType.COUNTER, "A user type cannot hold a counter");
            require(
                    !(fieldType instanceof UserType user) || user.frozen(),
                    "A user type inside another must be frozen");
            require(!uses(fieldType, type), "The type %s cannot contain itself", type);
            names.add(checkFree(field.name(), names.size(), names, type));
            fieldTypes.add(fieldType);
        }
        return new UserType(type.keyspace(), type.name(), names, fieldTypes, type.formerNames(), false);
    }

    private static String checkFree(String name, int position, List<String> names, UserType type) {
        ColumnRules.checkName(name);
        require(!names.contains(name), "The type %s has a field %s already", type, name);
        if (type.formerNames().getOrDefault(name, position) != position) {
            throw unsupported("giving a field the name that another field of the type had before");
        }
        return name;
    }

    private Result alter(UserType type, Definition.Alteration alteration) {
        UserType changed = alteration instanceof Definition.AddMembers add
                ? add(type, add)
                : rename(type, (Definition.RenameMembers) alteration);
        if (changed.equals(type)) {
            return Result.NOTHING;
        }
        for (StoredTable table : tablesUsing(type, Columns::all)) {
            table.container()
                    .alter(settings -> settings.withSchema(Columns.of(
                                    type.keyspace(),
                                    requireNonNull(settings.schema()).source())
                            .toRule(typesBefore(type, Change.UPDATED).with(changed))));
        }
        return store(type, Change.UPDATED, all -> all.with(changed));
    }

    private UserType add(UserType type, Definition.AddMembers add) {
        if (add.lenient() && type.fieldNames().contains(add.members().get(0).name())) {
            return type;
        }
        require(
                tablesUsing(type, Columns::partitionKey).isEmpty(),
                "The type %s cannot gain a field, since a partition key uses it",
                type);
        return withFields(type, add.members(), schemas.keyspace(type.keyspace()).types());
    }

    private static UserType rename(UserType type, Definition.RenameMembers rename) {
        UserType result = type;
        for (Definition.Renaming renaming : rename.renamings()) {
            if (!rename.lenient() || type.fieldNames().contains(renaming.from())) {
                int position = result.positionOf(renaming.from());
                List<String> names = new ArrayList<>(result.fieldNames());
                names.set(position, checkFree(renaming.to(), position, names, result));
                Map<String, Integer> former = new HashMap<>(result.formerNames());
                former.put(renaming.from(), position);
                result = new UserType(type.keyspace(), type.name(), names, type.parameters(), former, false);
            }
        }
        return result;
    }

    private Result drop(UserType type) {
        boolean inType = schemas.keyspace(type.keyspace()).types().all().stream()
                .flatMap(other -> other.parameters().stream())
                .anyMatch(field -> uses(field, type));
        require(
                !inType && tablesUsing(type, Columns::all).isEmpty(),
                "The type %s cannot be dropped, since a table or another type uses it",
                type);
        return store(type, Change.DROPPED, all -> all.without(type.name()));
    }

    private List<StoredTable> tablesUsing(UserType type, Function<Columns, List<Column>> among) {
        return schemas.storedIn(type.keyspace()).stream()
                .filter(table ->
                        among.apply(table.table().columns()).stream().anyMatch(column -> uses(column.type(), type)))
                .toList();
    }

    private static boolean uses(CqlType outer, UserType type) {
        return outer.contains(inner -> inner instanceof UserType user && user.sameShape(type));
    }

    private Result store(UserType type, Change change, UnaryOperator<UserTypes> edit) {
        account.database(type.keyspace())
                .alter(settings -> Keyspace.of(type.keyspace(), settings)
                        .withTypes(edit.apply(typesBefore(type, change)))
                        .storeIn(settings));
        return new SchemaChange(change, SchemaChange.Target.TYPE, type.keyspace(), type.name());
    }

    /** The keyspace's types, for use inside an edit of the catalog: another server may have changed this one first. */
    private UserTypes typesBefore(UserType type, Change change) {
        UserTypes types = schemas.keyspace(type.keyspace()).types();
        if (!types.find(type.name()).equals(change == Change.CREATED ? Optional.empty() : Optional.of(type))) {
            throw new SchemaChanged();
        }
        return types;
    }
}
