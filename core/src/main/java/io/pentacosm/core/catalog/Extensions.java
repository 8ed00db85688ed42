package io.pentacosm.core.catalog;

import io.pentacosm.core.item.Item;
import io.pentacosm.core.rule.Compilers;
import io.pentacosm.core.rule.Rule;
import io.pentacosm.core.rule.Schema;
import io.pentacosm.core.rule.TermMaker;
import io.pentacosm.core.rule.Validator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What the adapters add to core. Fill it before opening the account. */
public final class Extensions {
    private final Compilers<Schema> schemas = new Compilers<>();
    private final Compilers<Predicate<Item>> predicates = new Compilers<>();
    private final Compilers<TermMaker> termMakers = new Compilers<>();
    private final Compilers<Validator> validators = new Compilers<>();
    private final List<IndexDefinition> standingIndexes = new CopyOnWriteArrayList<>();

    public Compilers<Schema> schemas() {
        return schemas;
    }

    /** Filters of partial indexes and of expiry by field. */
    public Compilers<Predicate<Item>> predicates() {
        return predicates;
    }

    /** The compiled predicate, or one that every item passes. */
    public Predicate<Item> filter(@Nullable Rule rule) {
        return rule == null ? item -> true : predicates.compile(rule);
    }

    public Compilers<TermMaker> termMakers() {
        return termMakers;
    }

    public Compilers<Validator> validators() {
        return validators;
    }

    /** Gives every new container this index, which is not among its settings. Its term maker runs on every write. */
    public void addStandingIndex(IndexDefinition index) {
        standingIndexes.add(index);
    }

    public List<IndexDefinition> standingIndexes() {
        return List.copyOf(standingIndexes);
    }
}
