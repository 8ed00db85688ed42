package io.pentacosm.cassandra.define;

import static io.pentacosm.cassandra.error.CqlException.require;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Maps;
import io.pentacosm.cassandra.error.CqlException;
import io.pentacosm.cassandra.schema.Column;
import io.pentacosm.cassandra.schema.ColumnRules;
import io.pentacosm.cassandra.schema.Columns;
import io.pentacosm.cassandra.schema.Index;
import io.pentacosm.cassandra.schema.UserTypes;
import io.pentacosm.cassandra.syntax.Definition;
import io.pentacosm.cassandra.type.NativeType;
import io.pentacosm.cassandra.type.UserType;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Adds, drops and renames the columns of one table. */
final class ColumnEdit {
    private final Columns original;
    private final List<Index> indexes;
    private final Map<String, Column> columns;
    private final Map<String, Columns.Dropped> dropped;

    ColumnEdit(Columns original, List<Index> indexes) {
        this.original = original;
        this.indexes = indexes;
        this.columns = new HashMap<>(Maps.uniqueIndex(original.all(), Column::name));
        this.dropped = new LinkedHashMap<>(original.dropped());
    }

    Columns apply(Definition.Alteration alteration, UserTypes types, long nowMicros) {
        if (alteration instanceof Definition.AddMembers add) {
            add.members().forEach(member -> add(member, add.lenient(), types));
        } else if (alteration instanceof Definition.DropMembers drop) {
            drop.names()
                    .forEach(name -> take(name, drop.lenient())
                            .ifPresent(column -> drop(column, requireNonNullElse(drop.micros(), nowMicros))));
        } else if (alteration instanceof Definition.RenameMembers rename) {
            rename.renamings()
                    .forEach(renaming ->
                            take(renaming.from(), rename.lenient()).ifPresent(column -> rename(column, renaming.to())));
        }
        return ColumnRules.check(new Columns(List.copyOf(columns.values()), dropped.values()));
    }

    private void add(Definition.Member member, boolean lenient, UserTypes types) {
        if (columns.containsKey(member.name())) {
            require(lenient, "The column %s already exists", member.name());
            return;
        }
        Set<String> fields = columns.values().stream().map(Column::field).collect(Collectors.toSet());
        String field = member.name();
        // A renamed key column keeps its field.
        while (fields.contains(field)) {
            field += "_";
        }
        Column column = ColumnRules.column(member, field, types);
        if ((column.type() == NativeType.COUNTER) != original.hasCounters()) {
            throw CqlException.configuration("Counter and other columns cannot share a table");
        }
        Columns.Dropped earlier = dropped.get(field);
        if (earlier != null) {
            boolean readable = earlier.type().equals(column.type().toString())
                    || NativeType.named(earlier.type())
                            .filter(old -> old == NativeType.ASCII && column.type() == NativeType.TEXT)
                            .isPresent();
            require(
                    readable && earlier.isStatic() == column.isStatic() && !original.hasCounters(),
                    "The column %s was dropped, and cannot come back as a counter or as another type or kind than %s",
                    column,
                    earlier.type());
        }
        columns.put(column.name(), column);
    }

    private Optional<Column> take(String name, boolean lenient) {
        Column column = columns.remove(name);
        require(column != null || lenient, "The column %s does not exist", name);
        require(
                indexes.stream().noneMatch(index -> index.column().equals(name)),
                "An index depends on the column %s",
                name);
        return Optional.ofNullable(column);
    }

    private void drop(Column column, long micros) {
        require(!column.isKey(), "The PRIMARY KEY column %s cannot be dropped", column);
        require(
                !(column.type() instanceof UserType user) || user.frozen(),
                "The column %s cannot be dropped, since its user type is not frozen",
                column);
        dropped.put(
                column.field(),
                new Columns.Dropped(column.field(), column.type().toString(), column.isStatic(), micros));
    }

    private void rename(Column column, String name) {
        ColumnRules.checkName(name);
        require(column.isKey(), "Only PRIMARY KEY columns can be renamed, unlike %s", column);
        require(
                !column.name().equals(name) && columns.put(name, column.withName(name)) == null,
                "The column %s already exists",
                name);
    }
}
