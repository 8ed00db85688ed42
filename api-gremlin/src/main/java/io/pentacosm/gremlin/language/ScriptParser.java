package io.pentacosm.gremlin.language;

import com.google.common.primitives.Ints;
import io.pentacosm.gremlin.error.GremlinException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.ParseTreeVisitor;
import org.antlr.v4.runtime.tree.Trees;
import org.apache.commons.lang3.StringUtils;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinParser;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinParser.QueryContext;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Text;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;

/** Parses scripts with TinkerPop's ANTLR grammar. No script ever reaches Groovy. */
final class ScriptParser {
    private static final int MAX_QUOTED_LENGTH = 40;
    private static final int MAX_RANGE_ELEMENTS = 1_000_000;

    private ScriptParser() {}

    /** Splits the script, and refuses by name what must not run. */
    static Tokens tokenize(String script) {
        List<GremlinException> errors = new ArrayList<>();
        Tokens tokens = Tokens.of(withoutEscapedDollars(script), errors);
        // These come first: "lambdas are not supported" says more than "cannot read '->'".
        checkAllowed(tokens);
        if (!errors.isEmpty()) {
            throw errors.get(0);
        }
        return tokens;
    }

    /** Groovy, and so Cosmos DB's users, write {@code \$} for a dollar. The grammar has no such escape. */
    private static String withoutEscapedDollars(String script) {
        return StringUtils.replaceEach(script, new String[] {"\\\\", "\\$"}, new String[] {"\\\\", "$"});
    }

    /** The visitor spells out a range such as {@code 1..100}, and limits each but not their sum. */
    private static void checkRanges(Tokens tokens) {
        long elements = 0;
        for (int i = 0; i < tokens.size(); i++) {
            if (tokens.match(i + 1, ".", ".")) {
                Integer from = Ints.tryParse(StringUtils.removeStart(tokens.text(i), "+"));
                Integer to = Ints.tryParse(StringUtils.removeStart(tokens.text(i + 3), "+"));
                elements += from == null || to == null ? Character.MAX_VALUE : Math.abs((long) to - from);
            }
        }
        if (elements > MAX_RANGE_ELEMENTS) {
            throw GremlinException.cannotRun("A script's ranges may have at most " + MAX_RANGE_ELEMENTS + " elements.");
        }
    }

    private static void checkAllowed(Tokens tokens) {
        int calls = 0;
        int depth = 0;
        for (int i = 0; i < tokens.size(); i++) {
            if (tokens.isWord(i) && tokens.match(i + 1, "(")) {
                Steps.checkAllowed(tokens.text(i));
                calls++;
            }
            if ((tokens.isWord(i) && tokens.match(i + 1, "{"))
                    || tokens.match(i, "{", "it")
                    || tokens.match(i, "Lambda", ".")) {
                throw Steps.lambdaRefused();
            }
            String text = tokens.text(i);
            if (tokens.get(i).getType() == GremlinLexer.FloatingPointLiteral
                    && StringUtils.endsWithIgnoreCase(text, "m")) {
                Steps.checkDecimal(new BigDecimal(StringUtils.chop(text).replace("_", "")));
            }
            depth = Math.max(0, depth + tokens.depthChange(i));
            Steps.checkSize(calls, depth);
        }
    }

    /** The script's statements. */
    static List<QueryContext> parse(Tokens written) {
        checkRanges(written);
        Tokens tokens = CosmosForms.respell(written);
        GremlinParser.QueryListContext tree;
        try {
            tree = parser(tokens, PredictionMode.SLL).queryList();
        } catch (ParseCancellationException maybeOnlyTooHard) {
            tree = parseInFull(tokens);
        }
        if (tokens.list().stream().map(Token::getType).anyMatch(ScriptParser::isRegex)) {
            makeRegexesInterruptible(tree);
        }
        return tree.query();
    }

    private static GremlinParser.QueryListContext parseInFull(Tokens tokens) {
        try {
            return parser(tokens, PredictionMode.LL).queryList();
        } catch (ParseCancellationException failure) {
            if (!(failure.getCause() instanceof RecognitionException cause)) {
                throw failure;
            }
            Token token = cause.getOffendingToken();
            String text = StringUtils.abbreviate(token.getText(), MAX_QUOTED_LENGTH);
            throw Tokens.syntaxError(
                    token,
                    token.getType() == Token.EOF
                            ? "the script ends too soon"
                            : "unexpected '" + StringUtils.removeStart(text, Bindings.MARK) + "'");
        }
    }

    private static GremlinParser parser(Tokens tokens, PredictionMode mode) {
        GremlinParser parser = new GremlinParser(new CommonTokenStream(new ListTokenSource(tokens.list())) {
            @Override
            public void consume() {
                if (Thread.currentThread().isInterrupted()) {
                    throw new TraversalInterruptedException();
                }
                super.consume();
            }
        });
        parser.removeErrorListeners();
        parser.setErrorHandler(new BailErrorStrategy());
        parser.getInterpreter().setPredictionMode(mode);
        return parser;
    }

    private static boolean isRegex(int tokenType) {
        return tokenType == GremlinLexer.K_REGEX || tokenType == GremlinLexer.K_NOTREGEX;
    }

    private static void makeRegexesInterruptible(ParseTree tree) {
        for (int rule :
                List.of(GremlinParser.RULE_traversalPredicate_regex, GremlinParser.RULE_traversalPredicate_notRegex)) {
            for (ParseTree regex : Trees.findAllRuleNodes(tree, rule)) {
                ((ParserRuleContext) regex.getParent()).children.set(0, new InterruptibleRegexNode(regex));
            }
        }
    }

    /** Stands in the syntax tree for a regex, since TinkerPop's visitor of predicates cannot be replaced. */
    private static final class InterruptibleRegexNode extends ParserRuleContext {
        private final ParseTree regex;

        InterruptibleRegexNode(ParseTree regex) {
            this.regex = regex;
        }

        @Override
        @SuppressWarnings("unchecked") // Only the visitor of predicates comes here, and its T is P.
        public <T> T accept(ParseTreeVisitor<? extends T> visitor) {
            Object test = ((P<?>) regex.accept(visitor)).getBiPredicate();
            return (T) InterruptibleRegex.replacing((Text.RegexPredicate) test);
        }
    }
}
