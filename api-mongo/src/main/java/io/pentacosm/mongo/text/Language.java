package io.pentacosm.mongo.text;

import com.google.common.base.CharMatcher;
import com.google.common.base.Suppliers;
import com.ibm.icu.text.UnicodeSet;
import io.pentacosm.mongo.error.MongoError;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.WordlistLoader;
import org.apache.lucene.analysis.ro.RomanianAnalyzer;
import org.apache.lucene.analysis.snowball.SnowballFilter;
import org.apache.lucene.analysis.tr.TurkishAnalyzer;
import org.jspecify.annotations.Nullable;
import org.tartarus.snowball.SnowballStemmer;
import org.tartarus.snowball.ext.DanishStemmer;
import org.tartarus.snowball.ext.DutchStemmer;
import org.tartarus.snowball.ext.EnglishStemmer;
import org.tartarus.snowball.ext.FinnishStemmer;
import org.tartarus.snowball.ext.FrenchStemmer;
import org.tartarus.snowball.ext.GermanStemmer;
import org.tartarus.snowball.ext.HungarianStemmer;
import org.tartarus.snowball.ext.ItalianStemmer;
import org.tartarus.snowball.ext.NorwegianStemmer;
import org.tartarus.snowball.ext.PortugueseStemmer;
import org.tartarus.snowball.ext.RomanianStemmer;
import org.tartarus.snowball.ext.RussianStemmer;
import org.tartarus.snowball.ext.SpanishStemmer;
import org.tartarus.snowball.ext.SwedishStemmer;
import org.tartarus.snowball.ext.TurkishStemmer;

/** A language of text search, with Snowball's stemmer and stop words. */
public final class Language {
    private static final UnicodeSet DELIMITERS = new UnicodeSet(
                    "[[:Dash:][:Hyphen:][:Pattern_Syntax:][:Quotation_Mark:][:Terminal_Punctuation:][:White_Space:]\\u0000]")
            .freeze();
    private static final UnicodeSet ENGLISH_DELIMITERS =
            DELIMITERS.cloneAsThawed().remove('\'').freeze();
    private static final Pattern DIACRITICS = Pattern.compile("\\p{InCombiningDiacriticalMarks}");
    private static final List<Language> ALL = List.of(
            new Language("none", "none", null),
            new Language("danish", "da", DanishStemmer::new),
            new Language("dutch", "nl", DutchStemmer::new),
            new Language("english", "en", EnglishStemmer::new),
            new Language("finnish", "fi", FinnishStemmer::new),
            new Language("french", "fr", FrenchStemmer::new),
            new Language("german", "de", GermanStemmer::new),
            new Language("hungarian", "hu", HungarianStemmer::new),
            new Language("italian", "it", ItalianStemmer::new),
            new Language("norwegian", "nb", NorwegianStemmer::new),
            new Language("portuguese", "pt", PortugueseStemmer::new),
            new Language("romanian", "ro", RomanianStemmer::new),
            new Language("russian", "ru", RussianStemmer::new),
            new Language("spanish", "es", SpanishStemmer::new),
            new Language("swedish", "sv", SwedishStemmer::new),
            new Language("turkish", "tr", TurkishStemmer::new));

    /** Which differences between two words count. An index keeps neither. */
    record Sensitivity(boolean toCase, boolean toDiacritics) {
        static final Sensitivity NONE = new Sensitivity(false, false);
    }

    private final String name;
    private final String code;
    private final @Nullable Supplier<SnowballStemmer> stemmers;
    private final Supplier<CharArraySet> stopWords = Suppliers.memoize(this::loadStopWords);

    private Language(String name, String code, @Nullable Supplier<SnowballStemmer> stemmers) {
        this.name = name;
        this.code = code;
        this.stemmers = stemmers;
    }

    /** By name or two-letter code. Each place that takes a language has its own code for an unknown one. */
    public static Language named(String given, int errorCode) {
        return ALL.stream()
                .filter(language -> language.name.equalsIgnoreCase(given) || language.code.equalsIgnoreCase(given))
                .findFirst()
                .orElseThrow(() -> MongoError.at(errorCode, "unsupported language for text search: \"" + given + "\""));
    }

    private CharArraySet loadStopWords() {
        try {
            return switch (name) {
                case "none" -> CharArraySet.EMPTY_SET;
                case "romanian" -> RomanianAnalyzer.getDefaultStopSet();
                case "turkish" -> TurkishAnalyzer.getDefaultStopSet();
                default ->
                    WordlistLoader.getSnowballWordSet(SnowballFilter.class.getResourceAsStream(name + "_stop.txt"));
            };
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }

    /** The stems of the text's words, in order and without stop words. */
    List<String> terms(String text, Sensitivity sensitivity) {
        UnicodeSet delimiters = name.equals("english") ? ENGLISH_DELIMITERS : DELIMITERS;
        SnowballStemmer stemmer = stemmers == null ? null : stemmers.get();
        List<String> terms = new ArrayList<>();
        int start = delimiters.span(text, UnicodeSet.SpanCondition.SIMPLE);
        while (start < text.length()) {
            int end = delimiters.span(text, start, UnicodeSet.SpanCondition.NOT_CONTAINED);
            String word = text.substring(start, end);
            String lower = lower(word);
            if (!stopWords.get().contains(lower)) {
                terms.add(fold(stem(stemmer, sensitivity.toCase() ? word : lower), sensitivity));
            }
            start = delimiters.span(text, end, UnicodeSet.SpanCondition.SIMPLE);
        }
        return terms;
    }

    /** The text without the differences that do not count. */
    String fold(String text, Sensitivity sensitivity) {
        String cased = sensitivity.toCase() ? text : lower(text);
        return sensitivity.toDiacritics() || CharMatcher.ascii().matchesAllOf(cased)
                ? cased
                : DIACRITICS
                        .matcher(Normalizer.normalize(cased, Normalizer.Form.NFD))
                        .replaceAll("");
    }

    private String lower(String text) {
        return text.toLowerCase(name.equals("turkish") ? Locale.forLanguageTag(code) : Locale.ROOT);
    }

    private static String stem(@Nullable SnowballStemmer stemmer, String word) {
        if (stemmer == null) {
            return word;
        }
        stemmer.setCurrent(word);
        stemmer.stem();
        return stemmer.getCurrent();
    }
}
