package io.pentacosm.cassandra.syntax;

import static io.pentacosm.cassandra.error.CqlException.unsupported;
import static io.pentacosm.cassandra.syntax.TermBuilder.name;
import static io.pentacosm.cassandra.syntax.TermBuilder.qualified;

import com.google.common.base.Ascii;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.pentacosm.cassandra.grammar.CqlBaseVisitor;
import io.pentacosm.cassandra.grammar.CqlParser;
import io.pentacosm.cassandra.syntax.Statement.Assignment;
import io.pentacosm.cassandra.syntax.Statement.Conditions;
import io.pentacosm.cassandra.syntax.Statement.Describe.Subject;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Builds the statements that read and write rows from the parse tree. */
final class StatementBuilder extends CqlBaseVisitor<Statement> {
    private final TermBuilder terms;

    StatementBuilder(TermBuilder terms) {
        this.terms = terms;
    }

    Statement build(CqlParser.StatementContext statement) {
        int first = statement.getStart().getType();
        boolean defines = first == CqlParser.CREATE || first == CqlParser.ALTER || first == CqlParser.DROP;
        return defines && statement.refused() == null
                ? new DefinitionBuilder(terms).visit(statement)
                : visit(statement);
    }

    @Override
    public Statement visitSelect(CqlParser.SelectContext select) {
        List<Statement.Selector> selectors = select.selector().stream()
                .map(selector -> new Statement.Selector(
                        terms.visit(selector.term()), selector.name() == null ? null : name(selector.name())))
                .toList();
        return new Statement.Select(
                qualified(select.qualifiedName()),
                select.json != null,
                select.distinct != null,
                selectors,
                where(select.where()),
                terms.all(select.terms()),
                select.ordering().stream().map(this::ordering).toList(),
                select.partitionLimit == null ? null : terms.visit(select.partitionLimit),
                select.limit == null ? null : terms.visit(select.limit),
                select.FILTERING() != null);
    }

    private Statement.Ordering ordering(CqlParser.OrderingContext ordering) {
        Term nearestTo = ordering.term() == null ? null : terms.value(ordering.term());
        return new Statement.Ordering(name(ordering.name()), ordering.DESC() != null, nearestTo);
    }

    private List<Relation> where(CqlParser.@Nullable WhereContext where) {
        return where == null
                ? List.of()
                : where.relation().stream().map(this::restriction).toList();
    }

    private Relation restriction(CqlParser.RelationContext source) {
        Relation relation = relation(source);
        Term target = relation.target();
        Operator operator = relation.operator();
        List<Term> values = relation.value() instanceof Term.Brackets && operator == Operator.IN
                ? relation.value().children()
                : List.of(relation.value());
        boolean valid = target instanceof Term.Tuple
                ? !operator.isContains()
                        && values.stream()
                                .allMatch(value -> value instanceof Term.Tuple || value instanceof Term.Marker)
                : !(target instanceof Term.Field
                        || (target instanceof Term.Call && (operator.isContains() || operator == Operator.IN)));
        if (!valid) {
            throw Parser.errorAt(source.getStart(), target + " cannot be restricted in this way");
        }
        return relation;
    }

    private Relation relation(CqlParser.RelationContext relation) {
        if (relation instanceof CqlParser.CompareRelationContext compare) {
            return new Relation(
                    terms.visit(compare.target()), operator(compare.comparison()), terms.value(compare.term()));
        }
        if (relation instanceof CqlParser.InRelationContext in) {
            Term target = terms.visit(in.target());
            Term candidates =
                    in.marker() != null ? terms.visit(in.marker()) : new Term.Brackets(terms.values(in.terms()));
            return new Relation(target, Operator.IN, candidates);
        }
        if (relation instanceof CqlParser.NotNullRelationContext notNull) {
            return new Relation(
                    terms.visit(notNull.target()), Operator.IS_NOT, new Term.Constant(Term.Constant.Kind.NULL, "NULL"));
        }
        return relation(((CqlParser.NestedRelationContext) relation).relation());
    }

    private static Operator operator(CqlParser.ComparisonContext comparison) {
        return switch (Ascii.toUpperCase(comparison.getText())) {
            case "=" -> Operator.EQUAL;
            case "!=" -> Operator.NOT_EQUAL;
            case "<" -> Operator.LESS;
            case "<=" -> Operator.AT_MOST;
            case ">" -> Operator.GREATER;
            case ">=" -> Operator.AT_LEAST;
            case "LIKE" -> Operator.LIKE;
            default -> comparison.KEY() == null ? Operator.CONTAINS : Operator.CONTAINS_KEY;
        };
    }

    @Override
    public Statement visitInsert(CqlParser.InsertContext insert) {
        QualifiedName table = qualified(insert.qualifiedName());
        Conditions conditions = new Conditions(
                insert.ifNotExists() == null ? Conditions.Kind.NONE : Conditions.Kind.NOT_EXISTS, List.of());
        if (insert.JSON() == null) {
            List<Term> values = terms.values(insert.terms());
            return new Statement.Insert(
                    table, TermBuilder.names(insert.names()), values, using(insert.using()), conditions);
        }
        Term json = insert.marker() != null
                ? terms.visit(insert.marker())
                : new Term.Constant(Term.Constant.Kind.STRING, TermBuilder.string(insert.STRING()));
        return new Statement.InsertJson(table, json, insert.UNSET() != null, using(insert.using()), conditions);
    }

    @Override
    public Statement visitUpdate(CqlParser.UpdateContext update) {
        Statement.Using using = using(update.using());
        List<Assignment> assignments =
                update.assignment().stream().map(this::assignment).toList();
        checkCompatible(assignments, update);
        return new Statement.Update(
                qualified(update.qualifiedName()),
                assignments,
                where(update.where()),
                using,
                conditions(update.conditions()));
    }

    /** A column or field that is set as a whole can take no other change. */
    private static void checkCompatible(List<Assignment> assignments, CqlParser.UpdateContext source) {
        Multiset<Term> changed = HashMultiset.create();
        for (Assignment assignment : assignments) {
            changed.add(assignment.target());
            assignment.target().children().stream().limit(1).forEach(changed::add);
        }
        for (int i = 0; i < assignments.size(); i++) {
            Term target = assignments.get(i).target();
            if (assignments.get(i).kind() == Assignment.Kind.SET
                    && !(target instanceof Term.Element)
                    && changed.count(target) > 1) {
                throw Parser.errorAt(
                        source.assignment(i).getStart(), target + " is set, so it can take no other change");
            }
        }
    }

    private Assignment assignment(CqlParser.AssignmentContext assignment) {
        Term target = columnTarget(assignment.target());
        CqlParser.TermContext right = assignment.term();
        String operator = assignment.operator.getText();
        if (assignment.INTEGER() != null) {
            String number = assignment.INTEGER().getText();
            if (!number.startsWith("-") || !terms.visit(right).equals(target)) {
                throw Parser.errorAt(assignment.INTEGER().getSymbol(), "unexpected '" + number + "'");
            }
            return new Assignment(target, Assignment.Kind.ADD, new Term.Constant(Term.Constant.Kind.INTEGER, number));
        }
        if (!(target instanceof Term.Name column)) {
            if (!operator.equals("=")) {
                throw Parser.errorAt(assignment.operator, "unexpected '" + operator + "'");
            }
            return new Assignment(target, Assignment.Kind.SET, terms.value(right));
        }
        if (!operator.equals("=")) {
            return new Assignment(target, additive(operator), terms.value(right));
        }
        return assignmentTo(column, right);
    }

    /** Tells {@code c = c + x} and {@code c = x + c} from plain arithmetic. */
    private Assignment assignmentTo(Term.Name column, CqlParser.TermContext right) {
        List<CqlParser.ProductContext> operands = right.product();
        List<Token> operators = right.operators;
        int last = operators.size();
        if (last > 0 && isColumn(operands.get(0), column)) {
            Term value = terms.chain(operands.subList(1, last + 1), operators.subList(1, last));
            return new Assignment(column, additive(operators.get(0).getText()), TermBuilder.checkValue(value, right));
        }
        if (last > 0
                && isColumn(operands.get(last), column)
                && operators.get(last - 1).getText().equals("+")) {
            Term value = terms.chain(operands.subList(0, last), operators.subList(0, last - 1));
            return new Assignment(column, Assignment.Kind.PREPEND, TermBuilder.checkValue(value, right));
        }
        return new Assignment(column, Assignment.Kind.SET, terms.value(right));
    }

    private static boolean isColumn(CqlParser.ProductContext operand, Term.Name column) {
        return operand.getSourceInterval().length() == 1
                && operand.factor(0).primary() instanceof CqlParser.ColumnTermContext named
                && name(named.name()).equals(column.name());
    }

    private static Assignment.Kind additive(String operator) {
        return operator.startsWith("+") ? Assignment.Kind.ADD : Assignment.Kind.SUBTRACT;
    }

    private Term columnTarget(CqlParser.TargetContext target) {
        if (!(target instanceof CqlParser.ColumnTargetContext)) {
            throw Parser.errorAt(target.getStart(), "expected a column, not '" + target.getText() + "'");
        }
        return terms.visit(target);
    }

    @Override
    public Statement visitDelete(CqlParser.DeleteContext delete) {
        List<Term> targets = delete.target().stream().map(this::columnTarget).toList();
        Statement.Using using = using(delete.using());
        if (using.timeToLive() != null) {
            throw Parser.errorAt(delete.using().getStart(), "DELETE takes no TTL");
        }
        return new Statement.Delete(
                qualified(delete.qualifiedName()),
                targets,
                where(delete.where()),
                using,
                conditions(delete.conditions()));
    }

    private Conditions conditions(CqlParser.@Nullable ConditionsContext conditions) {
        if (conditions == null || conditions.EXISTS() != null) {
            return new Conditions(conditions == null ? Conditions.Kind.NONE : Conditions.Kind.EXISTS, List.of());
        }
        List<Relation> relations = new ArrayList<>();
        for (CqlParser.RelationContext source : conditions.relation()) {
            Relation relation = relation(source);
            if (relation.target() instanceof Term.Tuple
                    || relation.target() instanceof Term.Call
                    || relation.operator() == Operator.LIKE
                    || relation.operator() == Operator.IS_NOT) {
                throw Parser.errorAt(source.getStart(), "a condition compares one column, element or field");
            }
            relations.add(relation);
        }
        return new Conditions(Conditions.Kind.RELATIONS, relations);
    }

    private Statement.Using using(CqlParser.@Nullable UsingContext using) {
        Term timestamp = null;
        Term timeToLive = null;
        for (CqlParser.UsingOptionContext option :
                using == null ? List.<CqlParser.UsingOptionContext>of() : using.usingOption()) {
            if (option.TTL() != null) {
                timeToLive = terms.visit(option.integer());
            } else {
                timestamp = terms.visit(option.integer());
            }
        }
        return new Statement.Using(timestamp, timeToLive);
    }

    @Override
    public Statement visitBatch(CqlParser.BatchContext batch) {
        Statement.Batch.Kind kind = batch.COUNTER() != null
                ? Statement.Batch.Kind.COUNTER
                : batch.UNLOGGED() != null ? Statement.Batch.Kind.UNLOGGED : Statement.Batch.Kind.LOGGED;
        return new Statement.Batch(
                kind,
                using(batch.using()),
                batch.modification().stream()
                        .map(member -> (Statement.Modification) visit(member))
                        .toList());
    }

    @Override
    public Statement visitUse(CqlParser.UseContext use) {
        return new Statement.Use(name(use.name()));
    }

    @Override
    public Statement visitTruncate(CqlParser.TruncateContext truncate) {
        return new Statement.Truncate(qualified(truncate.qualifiedName()));
    }

    @Override
    public Statement visitDescribe(CqlParser.DescribeContext describe) {
        if (describe.INTERNALS() != null) {
            throw unsupported("DESCRIBE WITH INTERNALS");
        }
        return visit(describe.described());
    }

    @Override
    public Statement visitDescribeAll(CqlParser.DescribeAllContext all) {
        return new Statement.Describe(
                all.FULL() != null ? Subject.FULL_SCHEMA : Subject.valueOf(Ascii.toUpperCase(all.getText())), null);
    }

    @Override
    public Statement visitDescribeKeyspace(CqlParser.DescribeKeyspaceContext keyspace) {
        return new Statement.Describe(
                keyspace.ONLY() != null ? Subject.ONLY_KEYSPACE : Subject.KEYSPACE,
                keyspace.name() == null ? null : new QualifiedName(null, name(keyspace.name())));
    }

    @Override
    public Statement visitDescribeNamed(CqlParser.DescribeNamedContext named) {
        Subject subject;
        if (named.getChildCount() == 1) {
            subject = Subject.ANYTHING;
        } else if (named.table() != null) {
            subject = Subject.TABLE;
        } else if (named.VIEW() != null) {
            subject = Subject.MATERIALIZED_VIEW;
        } else {
            subject = Subject.valueOf(Ascii.toUpperCase(named.getStart().getText()));
        }
        return new Statement.Describe(subject, qualified(named.qualifiedName()));
    }

    @Override
    public Statement visitRefused(CqlParser.RefusedContext refused) {
        if (refused.feature == null && refused.getChild(1) != null && refused.getChild(1) == refused.MATERIALIZED()) {
            throw unsupported("materialized views");
        }
        throw unsupported(
                switch (refused.feature == null ? CqlParser.ROLE : refused.feature.getType()) {
                    case CqlParser.FUNCTION, CqlParser.AGGREGATE -> "user-defined functions and aggregates";
                    case CqlParser.TRIGGER -> "triggers";
                    default -> "roles and permissions (an account key is the only credential)";
                });
    }
}
