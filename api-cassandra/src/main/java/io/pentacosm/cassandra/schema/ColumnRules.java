package io.pentacosm.cassandra.schema;

import static io.pentacosm.cassandra.error.CqlException.invalid;
import static io.pentacosm.cassandra.error.CqlException.require;

import com.google.common.collect.Lists;
import io.pentacosm.cassandra.syntax.Definition;
import io.pentacosm.cassandra.syntax.Statement;
import io.pentacosm.cassandra.type.CqlType;
import io.pentacosm.cassandra.type.NativeType;
import io.pentacosm.cassandra.type.UserType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Cassandra's rules on a table's columns. */
public final class ColumnRules {
    private static final int MAX_COLUMNS = 4096;
    private static final int MAX_NAME_LENGTH = 1024;

    private ColumnRules() {}

    public static Columns columnsOf(Definition.CreateTable create, UserTypes types) {
        require(create.primaryKeys().size() == 1, "A table needs exactly one PRIMARY KEY");
        Definition.PrimaryKey key = create.primaryKeys().get(0);
        Map<String, Column> columns = new HashMap<>();
        for (Definition.Member member : create.columns()) {
            require(
                    columns.put(member.name(), column(member, member.name(), types)) == null,
                    "The column %s is declared twice",
                    member.name());
        }
        List<String> ordered = Lists.transform(create.order(), Statement.Ordering::column);
        require(
                ordered.size() <= key.clustering().size()
                        && key.clustering().subList(0, ordered.size()).equals(ordered),
                "CLUSTERING ORDER must name clustering columns, in their order");
        for (int i = 0; i < key.partition().size(); i++) {
            makeKey(columns, key.partition().get(i), Column.Kind.PARTITION_KEY, i, false);
        }
        for (int i = 0; i < key.clustering().size(); i++) {
            makeKey(
                    columns,
                    key.clustering().get(i),
                    Column.Kind.CLUSTERING,
                    i,
                    i < ordered.size() && create.order().get(i).descending());
        }
        return check(new Columns(List.copyOf(columns.values()), List.of()));
    }

    public static Column column(Definition.Member member, String field, UserTypes types) {
        checkName(member.name());
        CqlType type = types.resolve(member.type());
        require(
                !(type instanceof UserType user)
                        || user.frozen()
                        || user.parameters().stream().noneMatch(CqlType::isMultiCell),
                "The user type of %s holds a collection that is not frozen, so it must be frozen itself",
                member.name());
        return new Column(
                member.name(), field, type, member.isStatic() ? Column.Kind.STATIC : Column.Kind.REGULAR, -1, false);
    }

    /** For a column, or a field of a user type. */
    public static void checkName(String name) {
        require(
                name.length() <= MAX_NAME_LENGTH && name.indexOf(0) < 0,
                "A name may have %s characters at most, and no NUL",
                MAX_NAME_LENGTH);
    }

    private static void makeKey(
            Map<String, Column> columns, String name, Column.Kind kind, int position, boolean descending) {
        Column column = columns.get(name);
        if (column == null) {
            throw invalid("Unknown column " + name + " in the PRIMARY KEY");
        }
        CqlType type = column.type();
        require(
                column.kind() == Column.Kind.REGULAR,
                "The column %s is static, or is in the PRIMARY KEY twice",
                column);
        require(
                !type.isMultiCell() && type != NativeType.COUNTER && !type.containsDuration(),
                "The PRIMARY KEY column %s cannot be of type %s",
                column,
                type);
        columns.put(name, new Column(name, name, type, kind, position, descending));
    }

    public static Columns check(Columns columns) {
        require(columns.all().size() <= MAX_COLUMNS, "A table may have %s columns at most", MAX_COLUMNS);
        require(
                !columns.hasStatics() || !columns.clustering().isEmpty(),
                "Static columns need at least one clustering column");
        require(
                !columns.hasCounters()
                        || columns.all().stream()
                                .allMatch(column -> column.isKey() || column.type() == NativeType.COUNTER),
                "Counter and other columns cannot share a table");
        return columns;
    }
}
