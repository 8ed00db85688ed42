package io.pentacosm.cassandra.catalog;

import static io.pentacosm.cassandra.error.CqlException.invalid;
import static io.pentacosm.cassandra.error.CqlException.require;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import io.pentacosm.cassandra.expression.Field;
import io.pentacosm.cassandra.plan.Plan;
import io.pentacosm.cassandra.plan.Request;
import io.pentacosm.cassandra.plan.Result;
import io.pentacosm.cassandra.schema.Keyspace;
import io.pentacosm.cassandra.schema.Table;
import io.pentacosm.cassandra.select.Tokens;
import io.pentacosm.cassandra.syntax.QualifiedName;
import io.pentacosm.cassandra.syntax.Statement;
import io.pentacosm.cassandra.syntax.Statement.Describe.Subject;
import io.pentacosm.cassandra.type.Names;
import io.pentacosm.cassandra.type.NativeType;
import io.pentacosm.cassandra.type.Value;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** DESCRIBE. {@code current} is the keyspace that the connection uses. */
public record DescribePlan(
        Statement.Describe statement, @Nullable String current, Schemas schemas, Executor workers) implements Plan {
    private record Element(String keyspace, String type, String name, Supplier<String> definition) {}

    @Override
    public CompletableFuture<Result> execute(Request request) {
        return CompletableFuture.supplyAsync(
                () -> statement.subject() == Subject.CLUSTER ? cluster() : page(request), workers);
    }

    @Override
    public List<Field> resultFields() {
        List<String> names = switch (statement.subject()) {
            case CLUSTER -> List.of("cluster", "partitioner", "snitch");
            case KEYSPACES, TABLES, TYPES, FUNCTIONS, AGGREGATES -> List.of("keyspace_name", "type", "name");
            default -> List.of("keyspace_name", "type", "name", "create_statement");
        };
        return names.stream()
                .map(name -> new Field("system", "describe", name, NativeType.TEXT))
                .toList();
    }

    private Result cluster() {
        return new Result.Rows(
                resultFields(),
                List.of(Stream.of(SystemRows.CLUSTER_NAME, SystemRows.PARTITIONER, "DynamicEndpointSnitch")
                        .map(Value::of)
                        .toList()),
                Value.NULL);
    }

    private Result page(Request request) {
        Value version = Value.ofLong(schemas.version());
        List<Element> all = elements().toList();
        int from = 0;
        if (request.pagingState().isPresent()) {
            List<Value> state = Tokens.open(request.pagingState(), 2);
            require(state.get(0).equals(version), "The schema has changed since the previous page of the description");
            from = Math.min(all.size(), Tokens.count(state.get(1)));
        }
        int to = request.pageSize() > 0 ? (int) Math.min(all.size(), (long) from + request.pageSize()) : all.size();
        List<Field> fields = resultFields();
        List<List<Value>> rows = all.subList(from, to).stream()
                .map(element -> Stream.<Supplier<String>>of(
                                () -> Names.quote(element.keyspace()),
                                element::type,
                                () -> Names.quote(element.name()),
                                element.definition())
                        .limit(fields.size())
                        .map(text -> Value.of(text.get()))
                        .toList())
                .toList();
        return new Result.Rows(
                fields, rows, to < all.size() ? Tokens.seal(List.of(version, Value.ofInt(to))) : Value.NULL);
    }

    private Stream<Element> elements() {
        QualifiedName name = statement.name();
        Stream<Keyspace> all = schemas.keyspaces().stream();
        Stream<Keyspace> inUse =
                current == null ? schemas.keyspaces().stream() : schemas.findKeyspace(current).stream();
        return switch (statement.subject()) {
            case CLUSTER, FUNCTIONS, AGGREGATES -> Stream.of();
            case KEYSPACES -> all.map(DescribePlan::element);
            case SCHEMA ->
                all.filter(keyspace -> !SystemTables.isSystem(keyspace.name())).flatMap(this::whole);
            case FULL_SCHEMA -> all.flatMap(this::whole);
            case TABLES ->
                inUse.flatMap(keyspace -> schemas.tablesIn(keyspace.name()).stream())
                        .map(DescribePlan::element);
            case TYPES -> inUse.flatMap(keyspace -> types(keyspace).sorted(Comparator.comparing(Element::name)));
            case KEYSPACE -> whole(keyspaceNamed(name));
            case ONLY_KEYSPACE -> Stream.of(element(keyspaceNamed(name)));
            case ANYTHING ->
                name != null
                                && name.keyspace() == null
                                && schemas.findKeyspace(name.name()).isPresent()
                        ? whole(keyspaceNamed(name))
                        : named(requireNonNull(name));
            case TABLE, INDEX, TYPE, FUNCTION, AGGREGATE, MATERIALIZED_VIEW -> named(requireNonNull(name));
        };
    }

    private Keyspace keyspaceNamed(@Nullable QualifiedName name) {
        return schemas.keyspace(name != null ? name.name() : new QualifiedName(null, "").keyspaceOr(current));
    }

    private Stream<Element> named(QualifiedName name) {
        Keyspace keyspace = schemas.keyspace(name.keyspaceOr(current));
        Subject subject = statement.subject();
        Set<String> wanted =
                subject == Subject.ANYTHING ? Set.of("table", "index") : Set.of(Ascii.toLowerCase(subject.name()));
        Element found = whole(keyspace)
                .filter(element ->
                        wanted.contains(element.type()) && element.name().equals(name.name()))
                .findFirst()
                .orElseThrow(() -> invalid("'" + name.name() + "' not found in keyspace '" + keyspace.name() + "'"));
        return found.type().equals("table")
                ? schemas.tablesIn(keyspace.name()).stream()
                        .filter(table -> table.name().equals(name.name()))
                        .flatMap(DescribePlan::withIndexes)
                : Stream.of(found);
    }

    private Stream<Element> whole(Keyspace keyspace) {
        return Stream.of(
                        Stream.of(element(keyspace)),
                        types(keyspace),
                        schemas.tablesIn(keyspace.name()).stream().flatMap(DescribePlan::withIndexes))
                .flatMap(part -> part);
    }

    private static Stream<Element> types(Keyspace keyspace) {
        return keyspace.types().all().stream()
                .map(type -> new Element(keyspace.name(), "type", type.name(), () -> CreateStatements.of(type)));
    }

    private static Stream<Element> withIndexes(Table table) {
        return Stream.concat(
                Stream.of(element(table)),
                table.indexes().stream()
                        .map(index -> new Element(
                                table.keyspace(), "index", index.name(), () -> CreateStatements.of(table, index))));
    }

    private static Element element(Keyspace keyspace) {
        return new Element(keyspace.name(), "keyspace", keyspace.name(), () -> CreateStatements.of(keyspace));
    }

    private static Element element(Table table) {
        return new Element(table.keyspace(), "table", table.name(), () -> CreateStatements.of(table));
    }
}
