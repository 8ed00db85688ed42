package io.pentacosm.mongo.collation;

import static io.pentacosm.mongo.error.ErrorCode.BAD_VALUE;
import static io.pentacosm.mongo.error.ErrorCode.INCOMPATIBLE_COLLATION_VERSION;
import static io.pentacosm.mongo.value.Values.doc;
import static java.util.Objects.requireNonNullElse;

import com.ibm.icu.text.Collator;
import com.ibm.icu.text.RuleBasedCollator;
import com.ibm.icu.util.ULocale;
import io.pentacosm.mongo.value.Arguments;
import io.pentacosm.mongo.value.Collation;
import java.util.Arrays;
import java.util.List;
import org.bson.BsonDocument;

/** A locale's collation, with the options that the specification leaves out taken from the locale. */
record IcuCollation(RuleBasedCollator collator, BsonDocument specification) implements Collation {
    /** The only version that MongoDB knows. Dumps carry it, so it is what specifications say here too. */
    private static final String VERSION = "57.1";

    private static final List<Integer> STRENGTHS =
            List.of(Collator.PRIMARY, Collator.SECONDARY, Collator.TERTIARY, Collator.QUATERNARY, Collator.IDENTICAL);

    static IcuCollation of(Arguments given) {
        given.allowOnly(
                "locale",
                "strength",
                "caseLevel",
                "caseFirst",
                "numericOrdering",
                "alternate",
                "maxVariable",
                "normalization",
                "backwards",
                "version");
        String locale = given.requiredString("locale");

        if (!requireNonNullElse(given.string("version"), VERSION).equals(VERSION)) {
            throw INCOMPATIBLE_COLLATION_VERSION.error("The only available collation version is " + VERSION);
        }
        RuleBasedCollator collator = collatorFor(locale);
        configure(collator, given);
        boolean ignoresCase = collator.getStrength() <= Collator.SECONDARY && !collator.isCaseLevel();
        if (given.has("caseFirst") && !caseFirst(collator).equals("off") && ignoresCase) {
            throw BAD_VALUE.error("'caseFirst' is invalid unless 'caseLevel' is on or 'strength' is greater than 2");
        }
        if (given.bool("backwards", false) && collator.getStrength() == Collator.PRIMARY) {
            throw BAD_VALUE.error("'backwards' is invalid with 'strength' of 1");
        }
        collator.freeze();
        return new IcuCollation(collator, describe(locale, collator));
    }

    private static RuleBasedCollator collatorFor(String name) {
        ULocale locale = new ULocale(name);
        String variant = locale.getKeywordValue("collation");
        boolean known = !name.isEmpty()
                && locale.getName().equals(name)
                && Arrays.asList(Collator.getAvailableULocales()).contains(new ULocale(locale.getBaseName()))
                && (variant == null
                        ? !name.contains("@")
                        : Arrays.asList(Collator.getKeywordValuesForLocale("collation", locale, false))
                                .contains(variant));
        if (!known) {
            throw BAD_VALUE.error("Field 'locale' is invalid: " + name);
        }
        return (RuleBasedCollator) Collator.getInstance(locale);
    }

    private static void configure(RuleBasedCollator collator, Arguments given) {
        long strength = given.integer("strength", STRENGTHS.indexOf(collator.getStrength()) + 1L);
        if (strength < 1 || strength > STRENGTHS.size()) {
            throw BAD_VALUE.error("Field 'strength' must be an integer 1 through 5. Got: " + strength);
        }
        collator.setStrength(STRENGTHS.get((int) strength - 1));
        collator.setCaseLevel(given.bool("caseLevel", collator.isCaseLevel()));
        collator.setNumericCollation(given.bool("numericOrdering", collator.getNumericCollation()));
        collator.setFrenchCollation(given.strictBool("backwards", collator.isFrenchCollation()));
        collator.setDecomposition(
                given.bool("normalization", normalizes(collator))
                        ? Collator.CANONICAL_DECOMPOSITION
                        : Collator.NO_DECOMPOSITION);
        String caseFirst = requireNonNullElse(given.choice("caseFirst", "upper", "lower", "off"), caseFirst(collator));
        collator.setUpperCaseFirst(caseFirst.equals("upper"));
        collator.setLowerCaseFirst(caseFirst.equals("lower"));
        String alternate = given.choice("alternate", "non-ignorable", "shifted");
        if (alternate != null) {
            collator.setAlternateHandlingShifted(alternate.equals("shifted"));
        }
        String maxVariable = given.choice("maxVariable", "punct", "space");
        if (maxVariable != null) {
            collator.setMaxVariable(
                    maxVariable.equals("space") ? Collator.ReorderCodes.SPACE : Collator.ReorderCodes.PUNCTUATION);
        }
    }

    private static BsonDocument describe(String locale, RuleBasedCollator collator) {
        return doc(
                "locale",
                locale,
                "caseLevel",
                collator.isCaseLevel(),
                "caseFirst",
                caseFirst(collator),
                "strength",
                STRENGTHS.indexOf(collator.getStrength()) + 1,
                "numericOrdering",
                collator.getNumericCollation(),
                "alternate",
                collator.isAlternateHandlingShifted() ? "shifted" : "non-ignorable",
                "maxVariable",
                collator.getMaxVariable() == Collator.ReorderCodes.SPACE ? "space" : "punct",
                "normalization",
                normalizes(collator),
                "backwards",
                collator.isFrenchCollation(),
                "version",
                VERSION);
    }

    private static String caseFirst(RuleBasedCollator collator) {
        return collator.isUpperCaseFirst() ? "upper" : collator.isLowerCaseFirst() ? "lower" : "off";
    }

    private static boolean normalizes(RuleBasedCollator collator) {
        return collator.getDecomposition() == Collator.CANONICAL_DECOMPOSITION;
    }

    @Override
    public int compare(String left, String right) {
        return collator.compare(left, right);
    }

    @Override
    public byte[] key(String text) {
        return collator.getCollationKey(text).toByteArray();
    }
}
