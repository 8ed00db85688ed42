package io.pentacosm.cassandra.syntax;

import static io.pentacosm.cassandra.error.CqlException.unsupported;
import static io.pentacosm.cassandra.syntax.TermBuilder.name;
import static io.pentacosm.cassandra.syntax.TermBuilder.names;
import static io.pentacosm.cassandra.syntax.TermBuilder.qualified;

import com.google.common.base.Ascii;
import io.pentacosm.cassandra.grammar.CqlBaseVisitor;
import io.pentacosm.cassandra.grammar.CqlParser;
import io.pentacosm.cassandra.syntax.Definition.Member;
import io.pentacosm.cassandra.type.NativeType;
import io.pentacosm.cassandra.type.Texts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds the statements that change the schema from the parse tree. */
final class DefinitionBuilder extends CqlBaseVisitor<Definition> {
    private final TermBuilder terms;

    DefinitionBuilder(TermBuilder terms) {
        this.terms = terms;
    }

    @Override
    public Definition visitCreateKeyspace(CqlParser.CreateKeyspaceContext create) {
        return new Definition.CreateKeyspace(
                name(create.name()), create.ifNotExists() != null, options(create.properties()));
    }

    @Override
    public Definition visitAlterKeyspace(CqlParser.AlterKeyspaceContext alter) {
        return new Definition.AlterKeyspace(name(alter.name()), alter.ifExists() != null, options(alter.properties()));
    }

    @Override
    public Definition visitDropKeyspace(CqlParser.DropKeyspaceContext drop) {
        return new Definition.DropKeyspace(name(drop.name()), drop.ifExists() != null);
    }

    @Override
    public Definition visitCreateTable(CqlParser.CreateTableContext create) {
        List<Member> columns = new ArrayList<>();
        List<Definition.PrimaryKey> keys = new ArrayList<>();
        for (CqlParser.TableElementContext element : create.tableElement()) {
            if (element.column() != null) {
                columns.add(column(element.column()));
            }
            if (element.PRIMARY() != null) {
                keys.add(primaryKey(element));
            }
        }
        List<Statement.Ordering> order = new ArrayList<>();
        Map<String, Term> options = new LinkedHashMap<>();
        for (CqlParser.TableOptionContext option : create.tableOption()) {
            if (option.COMPACT() != null) {
                throw unsupported("COMPACT STORAGE");
            }
            if (option.property() != null) {
                addOption(option.property(), options);
            }
            option.columnOrder()
                    .forEach(column ->
                            order.add(new Statement.Ordering(name(column.name()), column.DESC() != null, null)));
        }
        return new Definition.CreateTable(
                qualified(create.qualifiedName()), create.ifNotExists() != null, columns, keys, order, options);
    }

    private static Definition.PrimaryKey primaryKey(CqlParser.TableElementContext element) {
        List<String> partition = element.partition != null
                ? names(element.partition)
                : List.of(name(element.column() != null ? element.column().name() : element.name()));
        return new Definition.PrimaryKey(partition, element.clustering == null ? List.of() : names(element.clustering));
    }

    private static Member column(CqlParser.ColumnContext column) {
        if (column.mask() != null) {
            throw unsupported("masked columns");
        }
        return new Member(name(column.name()), TermBuilder.type(column.type()), column.STATIC() != null);
    }

    @Override
    public Definition visitAlterTable(CqlParser.AlterTableContext alter) {
        return new Definition.AlterTable(
                qualified(alter.qualifiedName()), alter.ifExists() != null, alteration(alter.tableChange()));
    }

    private Definition.Alteration alteration(CqlParser.TableChangeContext change) {
        if (change instanceof CqlParser.AddColumnsContext add) {
            return new Definition.AddMembers(
                    add.column().stream().map(DefinitionBuilder::column).toList(), add.ifNotExists() != null);
        }
        if (change instanceof CqlParser.DropColumnsContext drop) {
            Long micros = drop.INTEGER() == null
                    ? null
                    : Texts.parse(NativeType.BIGINT, drop.INTEGER().getText()).asLong();
            return new Definition.DropMembers(
                    drop.name() != null ? List.of(name(drop.name())) : names(drop.names()),
                    drop.ifExists() != null,
                    micros);
        }
        if (change instanceof CqlParser.RenameColumnsContext rename) {
            return renamings(rename.renaming(), rename.ifExists() != null);
        }
        if (change instanceof CqlParser.SetOptionsContext set) {
            return new Definition.SetOptions(options(set.properties()));
        }
        if (change instanceof CqlParser.AlterColumnContext column) {
            throw unsupported(column.type() != null ? "changing the type of a column" : "masked columns");
        }
        throw unsupported("COMPACT STORAGE");
    }

    private static Definition.Alteration renamings(List<CqlParser.RenamingContext> renamings, boolean lenient) {
        return new Definition.RenameMembers(
                renamings.stream()
                        .map(pair -> new Definition.Renaming(name(pair.name(0)), name(pair.name(1))))
                        .toList(),
                lenient);
    }

    @Override
    public Definition visitDropTable(CqlParser.DropTableContext drop) {
        return new Definition.DropTable(qualified(drop.qualifiedName()), drop.ifExists() != null);
    }

    @Override
    public Definition visitCreateType(CqlParser.CreateTypeContext create) {
        if (NativeType.named(qualified(create.qualifiedName()).name()).isPresent()) {
            throw Parser.errorAt(create.qualifiedName().getStop(), "a user type cannot have the name of a native type");
        }
        List<Member> fields =
                create.fieldDefinition().stream().map(DefinitionBuilder::field).toList();
        return new Definition.CreateType(qualified(create.qualifiedName()), create.ifNotExists() != null, fields);
    }

    private static Member field(CqlParser.FieldDefinitionContext field) {
        return new Member(name(field.name()), TermBuilder.type(field.type()), false);
    }

    @Override
    public Definition visitAlterType(CqlParser.AlterTypeContext alter) {
        if (alter.type() != null) {
            throw unsupported("changing the type of a field");
        }
        Definition.Alteration alteration = alter.ADD() != null
                ? new Definition.AddMembers(List.of(field(alter.fieldDefinition())), alter.ifNotExists() != null)
                : renamings(alter.renaming(), alter.EXISTS() != null);
        return new Definition.AlterType(qualified(alter.qualifiedName()), alter.ifExists() != null, alteration);
    }

    @Override
    public Definition visitDropType(CqlParser.DropTypeContext drop) {
        return new Definition.DropType(qualified(drop.qualifiedName()), drop.ifExists() != null);
    }

    @Override
    public Definition visitCreateIndex(CqlParser.CreateIndexContext create) {
        List<Definition.IndexTarget> targets = create.indexTarget().stream()
                .map(target -> new Definition.IndexTarget(
                        name(target.name()), target.part == null ? "" : Ascii.toLowerCase(target.part.getText())))
                .toList();
        return new Definition.CreateIndex(
                create.name() == null ? null : name(create.name()),
                create.ifNotExists() != null,
                qualified(create.qualifiedName()),
                targets,
                create.CUSTOM() != null,
                create.STRING() == null ? null : TermBuilder.string(create.STRING()),
                options(create.properties()));
    }

    @Override
    public Definition visitDropIndex(CqlParser.DropIndexContext drop) {
        return new Definition.DropIndex(qualified(drop.qualifiedName()), drop.ifExists() != null);
    }

    private Map<String, Term> options(CqlParser.@Nullable PropertiesContext properties) {
        Map<String, Term> options = new LinkedHashMap<>();
        if (properties != null) {
            properties.property().forEach(property -> addOption(property, options));
        }
        return options;
    }

    private void addOption(CqlParser.PropertyContext property, Map<String, Term> options) {
        Term value = terms.value(property.term());
        boolean map = value instanceof Term.Braces braces
                && (braces.pairs() || braces.children().isEmpty());
        boolean valid = (map ? value.children() : List.of(value)).stream().allMatch(Term.Constant.class::isInstance);
        if (!valid) {
            throw Parser.errorAt(property.term().getStart(), "an option is a constant or a map of constants");
        }
        if (options.put(name(property.name()), value) != null) {
            throw Parser.errorAt(property.getStart(), "the option " + name(property.name()) + " is given twice");
        }
    }
}
