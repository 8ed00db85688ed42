package io.pentacosm.nosql.sql.syntax;

import io.pentacosm.core.mapping.JsonText;
import io.pentacosm.nosql.sql.grammar.CosmosSqlParser;
import io.pentacosm.nosql.sql.syntax.Query.Projection;
import io.pentacosm.nosql.sql.syntax.Query.Source;
import io.pentacosm.nosql.sql.value.Values;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** Writes a syntax tree as text that parses to the same tree. Two spellings of one expression give the same text. */
public final class SqlText implements Expression.Visitor<String> {
    private static final SqlText WRITER = new SqlText();
    private static final Pattern WORD = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");
    private static final Set<String> KEYWORDS = IntStream.rangeClosed(1, CosmosSqlParser.VOCABULARY.getMaxTokenType())
            .mapToObj(CosmosSqlParser.VOCABULARY::getDisplayName)
            .map(name -> name.replace("'", "").toUpperCase(Locale.ROOT))
            .collect(Collectors.toUnmodifiableSet());

    private SqlText() {}

    public static String of(Expression expression) {
        return expression.accept(WRITER);
    }

    public static String of(Query query) {
        StringBuilder text = new StringBuilder(query.distinct() ? "SELECT DISTINCT " : "SELECT ");
        if (query.top() != null) {
            text.append("TOP ").append(of(query.top())).append(' ');
        }
        text.append(projection(query.projection()));
        if (!query.from().isEmpty()) {
            text.append(" FROM ").append(join(query.from(), SqlText::source, " JOIN "));
        }
        if (query.where() != null) {
            text.append(" WHERE ").append(of(query.where()));
        }
        if (!query.groupBy().isEmpty()) {
            text.append(" GROUP BY ").append(list(query.groupBy()));
        }
        if (!query.orderBy().isEmpty()) {
            text.append(" ORDER BY ").append(join(query.orderBy(), SqlText::orderKey, ", "));
        }
        if (query.offset() != null && query.limit() != null) {
            text.append(" OFFSET ").append(of(query.offset())).append(" LIMIT ").append(of(query.limit()));
        }
        return text.toString();
    }

    private static String projection(Projection projection) {
        if (projection instanceof Projection.Value value) {
            return "VALUE " + of(value.expression());
        }
        return projection instanceof Projection.Columns columns
                ? join(columns.object().fields(), SqlText::column, ", ")
                : "*";
    }

    private static String column(Expression.Field column) {
        return aliased(column.value(), column.name());
    }

    private static String source(Source source) {
        return source.iterates()
                ? source.alias() + " IN " + of(source.collection())
                : aliased(source.collection(), source.alias());
    }

    /** A name that could not be written after AS, such as {@code $1}, was implied, and will be again. */
    private static String aliased(Expression expression, @Nullable String alias) {
        String text = of(expression);
        boolean implied = alias == null
                || alias.equals(text)
                || alias.startsWith("$")
                || (expression instanceof Expression.Member member && alias.equals(member.propertyName()));
        return implied ? text : text + " AS " + alias;
    }

    private static String orderKey(Query.OrderKey key) {
        return of(key.expression()) + (key.direction() == Query.Direction.UNSTATED ? "" : " " + key.direction());
    }

    private static String list(List<Expression> expressions) {
        return join(expressions, SqlText::of, ", ");
    }

    private static <T> String join(List<T> parts, Function<T, String> writer, String separator) {
        StringJoiner text = new StringJoiner(separator);
        for (T part : parts) {
            text.add(writer.apply(part));
        }
        return text.toString();
    }

    /** Clients search a rewritten query for a placeholder in braces, so a user's string must never show one. */
    private static String quote(String text) {
        return JsonText.text(new BsonString(text)).replace("{", "\\u007B");
    }

    @Override
    public String literal(Expression.Literal literal) {
        BsonValue value = literal.value();
        if (value instanceof BsonString string) {
            return quote(string.getValue());
        }
        return Values.isDefined(value) ? Values.text(value) : "undefined";
    }

    @Override
    public String parameter(Expression.Parameter parameter) {
        return parameter.name();
    }

    @Override
    public String name(Expression.Name name) {
        return name.name();
    }

    @Override
    public String member(Expression.Member member) {
        String name = member.propertyName();
        boolean dotted = name != null
                && !(member.target() instanceof Expression.Literal)
                && WORD.matcher(name).matches()
                && !KEYWORDS.contains(name.toUpperCase(Locale.ROOT));
        return of(member.target()) + (dotted ? "." + name : "[" + of(member.key()) + "]");
    }

    @Override
    public String array(Expression.ArrayOf array) {
        return "[" + list(array.operands()) + "]";
    }

    @Override
    public String object(Expression.ObjectOf object) {
        return "{" + join(object.fields(), field -> quote(field.name()) + ": " + of(field.value()), ", ") + "}";
    }

    @Override
    public String unary(Expression.Unary unary) {
        return "(" + unary.operation().symbol() + " " + of(unary.operand()) + ")";
    }

    @Override
    public String binary(Expression.Binary binary) {
        return "(" + of(binary.left()) + " " + binary.operation().symbol() + " " + of(binary.right()) + ")";
    }

    @Override
    public String chain(Expression.Chain chain) {
        String link = chain.link() == Expression.Chain.Link.COALESCE
                ? "??"
                : chain.link().name();
        return "(" + join(chain.operands(), SqlText::of, " " + link + " ") + ")";
    }

    @Override
    public String conditional(Expression.Conditional choice) {
        return "(" + of(choice.condition()) + " ? " + of(choice.whenTrue()) + " : " + of(choice.otherwise()) + ")";
    }

    @Override
    public String between(Expression.Between between) {
        return "(" + of(between.value()) + " BETWEEN " + of(between.low()) + " AND " + of(between.high()) + ")";
    }

    @Override
    public String in(Expression.In in) {
        return "(" + of(in.value()) + " IN (" + list(in.choices()) + "))";
    }

    @Override
    public String like(Expression.Like like) {
        String escape = like.escape().isEmpty() ? "" : " ESCAPE " + quote(like.escape());
        return "(" + of(like.value()) + " LIKE " + of(like.pattern()) + escape + ")";
    }

    @Override
    public String call(Expression.Call call) {
        return call.function() + "(" + list(call.operands()) + ")";
    }

    @Override
    public String userCall(Expression.UserCall call) {
        return "udf." + call.function() + "(" + list(call.operands()) + ")";
    }

    @Override
    public String subquery(Expression.Subquery subquery) {
        String kind = subquery.kind() == Expression.Subquery.Kind.SCALAR
                ? ""
                : subquery.kind().name();
        return kind + "(" + of(subquery.query()) + ")";
    }
}
