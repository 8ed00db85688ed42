package io.pentacosm.cassandra.syntax;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A statement that changes the schema. {@code lenient} stands for its IF EXISTS or IF NOT EXISTS. */
public sealed interface Definition extends Statement {
    sealed interface OfKeyspace extends Definition {}

    sealed interface OfTable extends Definition {}

    sealed interface OfType extends Definition {}

    sealed interface OfIndex extends Definition {}

    record CreateKeyspace(String name, boolean lenient, Map<String, Term> options) implements OfKeyspace {}

    record AlterKeyspace(String name, boolean lenient, Map<String, Term> options) implements OfKeyspace {}

    record DropKeyspace(String name, boolean lenient) implements OfKeyspace {}

    /** A column of a table, or a field of a type. */
    record Member(String name, TypeName type, boolean isStatic) {}

    record PrimaryKey(List<String> partition, List<String> clustering) {}

    record Renaming(String from, String to) {}

    /** Every primary key that was declared is listed, though just one is valid. */
    record CreateTable(
            QualifiedName name,
            boolean lenient,
            List<Member> columns,
            List<PrimaryKey> primaryKeys,
            List<Statement.Ordering> order,
            Map<String, Term> options)
            implements OfTable {}

    record AlterTable(QualifiedName name, boolean lenient, Alteration alteration) implements OfTable {}

    record DropTable(QualifiedName name, boolean lenient) implements OfTable {}

    record CreateType(QualifiedName name, boolean lenient, List<Member> fields) implements OfType {}

    record AlterType(QualifiedName name, boolean lenient, Alteration alteration) implements OfType {}

    record DropType(QualifiedName name, boolean lenient) implements OfType {}

    record CreateIndex(
            @Nullable String name,
            boolean lenient,
            QualifiedName table,
            List<IndexTarget> targets,
            boolean custom,
            @Nullable String using,
            Map<String, Term> options)
            implements OfIndex {}

    /** The part is {@code keys}, {@code values}, {@code entries}, {@code full}, or empty where none was written. */
    record IndexTarget(String column, String part) {}

    record DropIndex(QualifiedName name, boolean lenient) implements OfIndex {}

    /** What ALTER does to a table or type. */
    sealed interface Alteration {}

    record AddMembers(List<Member> members, boolean lenient) implements Alteration {}

    record DropMembers(
            List<String> names, boolean lenient, @Nullable Long micros) implements Alteration {}

    record RenameMembers(List<Renaming> renamings, boolean lenient) implements Alteration {}

    record SetOptions(Map<String, Term> options) implements Alteration {}
}
