package io.pentacosm.cassandra.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement as written. Names are resolved, and rules checked, when it is compiled. */
public sealed interface Statement
        permits Statement.Select,
                Statement.Modification,
                Statement.Batch,
                Statement.Use,
                Statement.Truncate,
                Statement.Describe,
                Definition {
    /** The WHERE clause, if the statement has one. */
    default List<Relation> where() {
        return List.of();
    }

    /** No selectors means {@code *}. */
    record Select(
            QualifiedName table,
            boolean json,
            boolean distinct,
            List<Selector> selectors,
            List<Relation> where,
            List<Term> groupBy,
            List<Ordering> orderBy,
            @Nullable Term partitionLimit,
            @Nullable Term limit,
            boolean allowFiltering)
            implements Statement {
        public Select withWhere(List<Relation> relations) {
            return new Select(
                    table,
                    json,
                    distinct,
                    selectors,
                    relations,
                    groupBy,
                    orderBy,
                    partitionLimit,
                    limit,
                    allowFiltering);
        }
    }

    record Selector(Term term, @Nullable String alias) {}

    /** With {@code nearestTo}, this is {@code ANN OF} that vector. */
    record Ordering(
            String column, boolean descending, @Nullable Term nearestTo) {}

    record Using(@Nullable Term timestamp, @Nullable Term timeToLive) {}

    /** The IF clause. With relations, {@code kind} is {@code RELATIONS}. */
    record Conditions(Conditions.Kind kind, List<Relation> relations) {
        public enum Kind {
            NONE,
            EXISTS,
            NOT_EXISTS,
            RELATIONS
        }
    }

    sealed interface Modification extends Statement {
        QualifiedName table();

        Using using();

        Conditions conditions();
    }

    record Insert(QualifiedName table, List<String> columns, List<Term> values, Using using, Conditions conditions)
            implements Modification {}

    record InsertJson(QualifiedName table, Term json, boolean defaultUnset, Using using, Conditions conditions)
            implements Modification {}

    record Update(
            QualifiedName table, List<Assignment> assignments, List<Relation> where, Using using, Conditions conditions)
            implements Modification {}

    /** The target is a column, or with {@code SET} an element or field of one. */
    record Assignment(Term target, Assignment.Kind kind, Term value) {
        public enum Kind {
            SET,
            ADD,
            SUBTRACT,
            PREPEND
        }
    }

    record Delete(QualifiedName table, List<Term> targets, List<Relation> where, Using using, Conditions conditions)
            implements Modification {}

    record Batch(Batch.Kind kind, Using using, List<Modification> statements) implements Statement {
        /** In the order of the protocol's numbers. */
        public enum Kind {
            LOGGED,
            UNLOGGED,
            COUNTER
        }
    }

    record Use(String keyspace) implements Statement {}

    record Truncate(QualifiedName table) implements Statement {}

    record Describe(Subject subject, @Nullable QualifiedName name) implements Statement {
        public enum Subject {
            CLUSTER,
            SCHEMA,
            FULL_SCHEMA,
            KEYSPACES,
            TABLES,
            TYPES,
            FUNCTIONS,
            AGGREGATES,
            KEYSPACE,
            ONLY_KEYSPACE,
            TABLE,
            INDEX,
            TYPE,
            FUNCTION,
            AGGREGATE,
            MATERIALIZED_VIEW,
            ANYTHING
        }
    }
}
