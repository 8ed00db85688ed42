package io.pentacosm.mongo.text;

import static io.pentacosm.mongo.error.ErrorCode.BAD_VALUE;
import static io.pentacosm.mongo.error.ErrorCode.NO_SUCH_KEY;
import static java.util.Objects.requireNonNullElse;

import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.value.Arguments;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** The operand of {@code $text}. It means something only once it is bound to a collection's text index. */
public final class TextSearch {
    /** A phrase or a word, perhaps negated. A minus negates only at the start of a word, and an unclosed quote is ignored. */
    private static final Pattern TOKEN = Pattern.compile("((?<!\\S)-)?+(?:\"([^\"]*+)\"|([^\\s\"]++))");

    private final String search;
    private final @Nullable Language ownLanguage;
    private final Language.Sensitivity sensitivity;
    private @Nullable Bound bound;

    public TextSearch(BsonValue operand) {
        if (!(operand instanceof BsonDocument fields)) {
            throw BAD_VALUE.error("$text expects an object");
        }
        Arguments arguments = new Arguments("$text", fields);
        if (!fields.containsKey("$search")) {
            throw NO_SUCH_KEY.error("Missing expected field \"$search\"");
        }
        fields.forEach((name, value) -> {
            if (!Set.of("$search", "$language", "$caseSensitive", "$diacriticSensitive")
                    .contains(name)) {
                throw BAD_VALUE.error("extra fields in $text: " + name);
            }
            if (value.isNull()) {
                throw arguments.wrongType(name, value, name.endsWith("Sensitive") ? "bool" : "string");
            }
        });
        search = arguments.requiredString("$search");
        String language = arguments.string("$language");
        ownLanguage = language == null || language.isEmpty() ? null : Language.named(language, BAD_VALUE.number());
        sensitivity = new Language.Sensitivity(
                arguments.bool("$caseSensitive", false), arguments.bool("$diacriticSensitive", false));
    }

    public void bind(TextIndex index) {
        bound = new Bound(index, requireNonNullElse(ownLanguage, index.language()));
    }

    /** A matching document has at least one of these in the index. */
    public Set<String> indexTerms() {
        return bound().indexTerms;
    }

    public boolean matches(BsonDocument document) {
        return bound().matches(document);
    }

    public double score(BsonDocument document) {
        Map<String, Double> scores = bound().index.scores(document);
        double total = 0;
        for (String term : indexTerms()) {
            total += scores.getOrDefault(term, 0.0);
        }
        return total;
    }

    private Bound bound() {
        if (bound == null) {
            throw MongoError.at(
                    17313, "$text is only allowed in a query on a collection, or in the first stage of its pipeline");
        }
        return bound;
    }

    private final class Bound {
        private final TextIndex index;
        private final Language language;
        private final Set<String> indexTerms = new TreeSet<>();
        private final Set<String> wanted = new HashSet<>();
        private final Set<String> unwanted = new HashSet<>();
        private final List<String> phrases = new ArrayList<>();
        private final List<String> unwantedPhrases = new ArrayList<>();

        Bound(TextIndex index, Language language) {
            this.index = index;
            this.language = language;
            TOKEN.matcher(search)
                    .results()
                    .forEach(token -> add(
                            requireNonNullElse(token.group(2), token.group(3)),
                            token.group(2) != null,
                            token.group(1) != null));
        }

        private void add(String text, boolean isPhrase, boolean negated) {
            if (isPhrase) {
                (negated ? unwantedPhrases : phrases).add(language.fold(text, sensitivity));
            }
            if (!negated) {
                wanted.addAll(language.terms(text, sensitivity));
                indexTerms.addAll(language.terms(text, Language.Sensitivity.NONE));
            } else if (!isPhrase) {
                unwanted.addAll(language.terms(text, sensitivity));
            }
        }

        boolean matches(BsonDocument document) {
            Set<String> terms = new HashSet<>();
            List<String> texts = new ArrayList<>();
            for (TextIndex.Passage passage : index.passages(document)) {
                terms.addAll(passage.language().terms(passage.text(), sensitivity));
                texts.add(language.fold(passage.text(), sensitivity));
            }
            Predicate<String> occurs = phrase -> texts.stream().anyMatch(text -> text.contains(phrase));
            return !Collections.disjoint(terms, wanted)
                    && Collections.disjoint(terms, unwanted)
                    && phrases.stream().allMatch(occurs)
                    && unwantedPhrases.stream().noneMatch(occurs);
        }
    }
}
