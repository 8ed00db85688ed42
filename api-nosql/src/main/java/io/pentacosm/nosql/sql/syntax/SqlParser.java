package io.pentacosm.nosql.sql.syntax;

import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.sql.grammar.CosmosSqlLexer;
import io.pentacosm.nosql.sql.grammar.CosmosSqlParser;
import org.antlr.v4.runtime.BaseErrorListener;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Recognizer;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;

/** Turns text into a syntax tree, or refuses it with the position of the first fault. */
public final class SqlParser {
    private static final int MAX_CHARACTERS = 512 * 1024;

    /** A parse tree takes about a kilobyte for each token. */
    private static final int MAX_TOKENS = 100_000;

    /** Every later step recurses over the tree, so its depth is what bounds their stacks. */
    static final int MAX_NESTING = 256;

    private SqlParser() {}

    public static Query parseQuery(String text) {
        return new TreeBuilder().query(parser(text).statement().query());
    }

    /** Parses a patch's {@code FROM c WHERE ...} as a query that has a result if the item meets the condition. */
    public static Query parseCondition(String text) {
        return new TreeBuilder().condition(parser(text).condition());
    }

    static NoSqlException tooDeep(Span span) {
        return span.error("SC3006", "The query is nested more than " + MAX_NESTING + " levels deep.");
    }

    private static CosmosSqlParser parser(String text) {
        if (text.length() > MAX_CHARACTERS) {
            throw new Span(0, text.length())
                    .error(
                            "SC3020",
                            "The SQL query text exceeded the maximum limit of " + MAX_CHARACTERS + " characters.");
        }
        CosmosSqlParser parser = new BoundedParser(text);
        parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
        parser.removeErrorListeners();
        parser.addErrorListener(new FirstFault());
        return parser;
    }

    private static Span span(Token token) {
        return new Span(token.getStartIndex(), token.getStopIndex() + 1);
    }

    private static final class BoundedParser extends CosmosSqlParser {
        /** The grammar rules that one pair of brackets passes through, at most. */
        private static final int RULES_PER_LEVEL = 10;

        private int depth;

        BoundedParser(String text) {
            super(new CommonTokenStream(new CosmosSqlLexer(CharStreams.fromString(text))));
        }

        @Override
        public void enterRule(ParserRuleContext context, int state, int rule) {
            super.enterRule(context, state, rule);
            descend();
        }

        @Override
        public void exitRule() {
            depth--;
            super.exitRule();
        }

        @Override
        public void enterRecursionRule(ParserRuleContext context, int state, int rule, int precedence) {
            super.enterRecursionRule(context, state, rule, precedence);
            descend();
        }

        @Override
        public void unrollRecursionContexts(ParserRuleContext parent) {
            depth--;
            super.unrollRecursionContexts(parent);
        }

        private void descend() {
            Token token = getCurrentToken();
            if (++depth > MAX_NESTING * RULES_PER_LEVEL) {
                throw tooDeep(span(token));
            }
            if (token.getTokenIndex() > MAX_TOKENS) {
                throw span(token).error("SC3020", "The query has more than " + MAX_TOKENS + " tokens.");
            }
        }
    }

    private static final class FirstFault extends BaseErrorListener {
        @Override
        public void syntaxError(
                Recognizer<?, ?> recognizer,
                Object symbol,
                int line,
                int column,
                String message,
                RecognitionException cause) {
            Token token = (Token) symbol;
            String text = token.getText();
            if (token.getType() == Token.EOF) {
                throw span(token).error("SC1002", "Syntax error, unexpected end-of-file.");
            }
            if (token.getType() != CosmosSqlLexer.UNEXPECTED) {
                throw span(token).error("SC1001", "Syntax error, incorrect syntax near '" + text + "'.");
            }
            throw text.equals("'") || text.equals("\"")
                    ? span(token).error("SC1012", "Syntax error, invalid string literal token '" + text + "'.")
                    : span(token).error("SC1010", "Syntax error, invalid token '" + text + "'.");
        }
    }
}
