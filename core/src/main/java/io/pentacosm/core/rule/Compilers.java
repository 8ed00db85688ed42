package io.pentacosm.core.rule;

import io.pentacosm.core.error.CoreException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.bson.BsonDocument;

/** The registered languages for one kind of rule. */
public final class Compilers<T> {
    private final Map<String, Function<BsonDocument, T>> byLanguage = new ConcurrentHashMap<>();

    /** The compiler may refuse a source by throwing, which refuses the definition that holds it. */
    public void register(String language, Function<BsonDocument, T> compiler) {
        byLanguage.put(language, compiler);
    }

    public T compile(Rule rule) {
        Function<BsonDocument, T> compiler = byLanguage.get(rule.language());
        if (compiler == null) {
            throw CoreException.invalid(
                    "The container has a rule in '" + rule.language() + "', which this server lacks.");
        }
        return compiler.apply(rule.source());
    }
}
