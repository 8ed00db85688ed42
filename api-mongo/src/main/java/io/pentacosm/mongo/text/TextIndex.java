package io.pentacosm.mongo.text;

import static io.pentacosm.mongo.error.ErrorCode.CANNOT_CREATE_INDEX;

import com.google.common.base.Ascii;
import io.pentacosm.core.value.Documents;
import io.pentacosm.mongo.error.MongoError;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonValue;

/** The text that an index sees in a document, and the score of each term in it. */
public record TextIndex(BsonDocument weights, Language language, String languageField) {
    public static final String EVERY_FIELD = "$**";

    record Passage(String text, Language language, double weight) {}

    /** From an index's full specification. */
    public static TextIndex of(BsonDocument specification) {
        return new TextIndex(
                specification.getDocument("weights"),
                Language.named(specification.getString("default_language").getValue(), CANNOT_CREATE_INDEX.number()),
                specification.getString("language_override").getValue());
    }

    /** MongoDB's scores: each repeat of a term counts half as much as the last, and a term that is a whole field gets a tenth more. */
    public Map<String, Double> scores(BsonDocument document) {
        Map<String, Double> scores = new HashMap<>();
        for (Passage passage : passages(document)) {
            List<String> terms = passage.language().terms(passage.text(), Language.Sensitivity.NONE);
            terms.stream()
                    .collect(Collectors.groupingBy(term -> term, Collectors.counting()))
                    .forEach((term, count) -> {
                        double frequency = 2 - Math.pow(2, 1.0 - count);
                        double share = 0.5 * count / terms.size() + 0.5;
                        scores.merge(
                                term,
                                passage.weight()
                                        * frequency
                                        * share
                                        * (Ascii.equalsIgnoreCase(passage.text(), term) ? 1.1 : 1),
                                Double::sum);
                    });
        }
        return scores;
    }

    List<Passage> passages(BsonDocument document) {
        List<Passage> passages = new ArrayList<>();
        gather(document, "", language, passages);
        return passages;
    }

    private void gather(BsonValue value, String path, Language inherited, List<Passage> passages) {
        BsonValue weight = weights.containsKey(path) ? weights.get(path) : weights.get(EVERY_FIELD);
        if (value instanceof BsonString text && weight != null) {
            passages.add(
                    new Passage(text.getValue(), inherited, weight.asNumber().doubleValue()));
        } else if (value instanceof BsonArray array) {
            array.stream()
                    .filter(element -> !element.isArray() || weights.containsKey(EVERY_FIELD))
                    .forEach(element -> gather(element, path, inherited, passages));
        } else if (value instanceof BsonDocument document && leadsToText(path)) {
            Language own = languageOf(document, inherited);
            Documents.forEach(document, (name, field) -> {
                if (!name.equals(languageField)) {
                    gather(field, path.isEmpty() ? name : path + "." + name, own, passages);
                }
            });
        }
    }

    private boolean leadsToText(String path) {
        return path.isEmpty()
                || weights.keySet().stream().anyMatch(name -> name.equals(EVERY_FIELD) || name.startsWith(path + "."));
    }

    private Language languageOf(BsonDocument document, Language inherited) {
        BsonValue named = Documents.get(document, languageField);
        if (named != null && !named.isString()) {
            throw MongoError.at(17261, "found language override field in document with non-string type");
        }
        return named == null ? inherited : Language.named(named.asString().getValue(), 17262);
    }
}
