package io.pentacosm.cassandra.define;

import static io.pentacosm.cassandra.error.CqlException.require;
import static io.pentacosm.cassandra.error.CqlException.unsupported;

import io.pentacosm.cassandra.catalog.Schemas;
import io.pentacosm.cassandra.plan.Result;
import io.pentacosm.cassandra.plan.Result.SchemaChange;
import io.pentacosm.cassandra.plan.Result.SchemaChange.Change;
import io.pentacosm.cassandra.schema.Column;
import io.pentacosm.cassandra.schema.ColumnRules;
import io.pentacosm.cassandra.schema.Columns;
import io.pentacosm.cassandra.schema.Keyspace;
import io.pentacosm.cassandra.schema.UserTypes;
import io.pentacosm.cassandra.syntax.Definition;
import io.pentacosm.cassandra.syntax.QualifiedName;
import io.pentacosm.cassandra.type.CqlType;
import io.pentacosm.cassandra.type.NativeType;
import io.pentacosm.cassandra.type.UserType;
import io.pentacosm.core.Account;
import io.pentacosm.core.catalog.ContainerSettings;
import io.pentacosm.core.catalog.DatabaseSettings;
import io.pentacosm.core.rule.Rule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** CREATE, ALTER and DROP TYPE. Each table holds a copy of the types that it uses, which changes in the same commit. */
record TypeDefinitions(Account account, Schemas schemas) {
    Result run(Definition.OfType definition, @Nullable String current) {
        if (definition instanceof Definition.CreateType create) {
            String keyspace = Definer.changeable(create.name().keyspaceOr(current));
            return store(keyspace, create.name().name(), Change.CREATED, types -> create(create, types));
        }
        if (definition instanceof Definition.AlterType alter) {
            return onExisting(
                    alter.name(),
                    current,
                    alter.lenient(),
                    Change.UPDATED,
                    (type, types) -> types.with(
                            alter.alteration() instanceof Definition.AddMembers add
                                    ? add(type, add, types)
                                    : rename(type, (Definition.RenameMembers) alter.alteration())));
        }
        Definition.DropType drop = (Definition.DropType) definition;
        return onExisting(drop.name(), current, drop.lenient(), Change.DROPPED, this::drop);
    }

    private Result onExisting(
            QualifiedName name,
            @Nullable String current,
            boolean lenient,
            Change change,
            BiFunction<UserType, UserTypes, UserTypes> edit) {
        String keyspace = Definer.changeable(name.keyspaceOr(current));
        String missing = "Type " + name + " does not exist";
        if (schemas.findKeyspace(keyspace).isEmpty()) {
            return Definer.skip(lenient, missing);
        }
        return store(keyspace, name.name(), change, types -> {
            Optional<UserType> found = types.find(name.name());
            require(found.isPresent() || lenient, "%s", missing);
            return found.map(type -> edit.apply(type, types)).orElse(types);
        });
    }

    private static UserTypes create(Definition.CreateType create, UserTypes types) {
        String name = create.name().name();
        ColumnRules.checkName(name);
        if (types.find(name).isPresent()) {
            require(create.lenient(), "Type %s already exists", name);
            return types;
        }
        UserType empty = new UserType(types.keyspace(), name, List.of(), List.of(), Map.of(), false);
        return types.with(withFields(empty, create.fields(), types));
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

    private UserType add(UserType type, Definition.AddMembers add, UserTypes types) {
        if (add.lenient() && type.fieldNames().contains(add.members().get(0).name())) {
            return type;
        }
        require(
                !isInTable(type, Columns::partitionKey),
                "The type %s cannot gain a field, since a partition key uses it",
                type);
        return withFields(type, add.members(), types);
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

    private UserTypes drop(UserType type, UserTypes types) {
        boolean inType = types.all().stream()
                .flatMap(other -> other.parameters().stream())
                .anyMatch(field -> uses(field, type));
        require(
                !inType && !isInTable(type, Columns::all),
                "The type %s cannot be dropped, since a table or another type uses it",
                type);
        return types.without(type.name());
    }

    private boolean isInTable(UserType type, Function<Columns, List<Column>> among) {
        return schemas.storedIn(type.keyspace()).stream()
                .flatMap(table -> among.apply(table.table().columns()).stream())
                .anyMatch(column -> uses(column.type(), type));
    }

    private static boolean uses(CqlType outer, UserType type) {
        return outer.contains(inner -> inner instanceof UserType user && user.sameShape(type));
    }

    /** The edit is tried first, so that a statement with nothing to do does not write to the catalog. */
    private Result store(String keyspace, String typeName, Change change, UnaryOperator<UserTypes> edit) {
        UserTypes seen = schemas.keyspace(keyspace).types();
        if (edit.apply(seen).find(typeName).equals(seen.find(typeName))) {
            return Result.NOTHING;
        }
        account.database(keyspace)
                .alter(
                        settings -> {
                            Keyspace old = Keyspace.of(keyspace, settings);
                            return old.withTypes(edit.apply(old.types())).storeIn(settings);
                        },
                        (settings, table) ->
                                change == Change.UPDATED ? following(table, keyspace, typeName, settings) : table);
        return new SchemaChange(change, SchemaChange.Target.TYPE, keyspace, typeName);
    }

    private static ContainerSettings following(
            ContainerSettings table, String keyspace, String typeName, DatabaseSettings database) {
        Rule schema = table.schema();
        if (schema == null
                || Columns.typesIn(keyspace, schema.source()).find(typeName).isEmpty()) {
            return table;
        }
        return table.withSchema(Columns.of(keyspace, schema.source())
                .toRule(Keyspace.of(keyspace, database).types()));
    }
}
