package io.pentacosm.nosql.script;

import io.pentacosm.nosql.protocol.NoSqlException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.mozilla.javascript.CompilerEnvirons;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.EvaluatorException;
import org.mozilla.javascript.Parser;
import org.mozilla.javascript.Token;
import org.mozilla.javascript.ast.ArrayLiteral;
import org.mozilla.javascript.ast.Assignment;
import org.mozilla.javascript.ast.AstNode;
import org.mozilla.javascript.ast.BigIntLiteral;
import org.mozilla.javascript.ast.CatchClause;
import org.mozilla.javascript.ast.ElementGet;
import org.mozilla.javascript.ast.ForInLoop;
import org.mozilla.javascript.ast.ForLoop;
import org.mozilla.javascript.ast.FunctionCall;
import org.mozilla.javascript.ast.FunctionNode;
import org.mozilla.javascript.ast.Loop;
import org.mozilla.javascript.ast.Name;
import org.mozilla.javascript.ast.NewExpression;
import org.mozilla.javascript.ast.ObjectLiteral;
import org.mozilla.javascript.ast.ObjectProperty;
import org.mozilla.javascript.ast.ParenthesizedExpression;
import org.mozilla.javascript.ast.PropertyGet;
import org.mozilla.javascript.ast.ReturnStatement;
import org.mozilla.javascript.ast.UnaryExpression;
import org.mozilla.javascript.ast.UpdateExpression;
import org.mozilla.javascript.ast.VariableDeclaration;
import org.mozilla.javascript.ast.VariableInitializer;

/**
 * Rewrites what scripts for the service use and Rhino lacks or gets wrong: {@code async} and {@code await},
 * spread arguments, a {@code const} in a block, and a loop variable that a callback captures. Lines keep their numbers.
 *
 * <p>To find these, a copy is parsed in which each such word is swapped for one of equal length that Rhino knows. The
 * edits go into the original, and only where the tree shows code, so strings and comments are never changed.
 */
final class SourceRewriter {
    private static final String MAIN = "__main";

    private static final Pattern NEW_WORD = Pattern.compile(
            "(?<![\\w$]|[^.]\\.)(?:const(?![\\w$])|await(?=[\\s(])(?!\\s*:)|async(?=[ \\t]*\\(|[ \\t]+[\\w$]))");

    /** What may stand between {@code async} and where Rhino says that its function starts. */
    private static final Pattern FUNCTION_HEAD = Pattern.compile("async[ \\t]*(?:[\\w$]+\\s*|\\(\\s*)?");

    private static final List<String> PREFIX_OPERATORS =
            List.of("await", "typeof", "void", "delete", "!", "~", "-", "+");

    private static final Pattern LINE_BREAK = Pattern.compile("\\r\\n|[\\r\\n\\u2028\\u2029]");
    private static final String SPREAD = "...";

    /** Each costs one more parse. */
    private static final int MAX_SPREAD_ARGUMENTS = 100;

    private record Edit(int start, int end, String text) {}

    private final String source;
    private final TreeSet<Integer> asyncWords = new TreeSet<>();
    private final TreeSet<Integer> awaitWords = new TreeSet<>();
    private final TreeSet<Integer> spreads = new TreeSet<>();
    private final Deque<Edit> closings = new ArrayDeque<>();
    private final List<Edit> openings = new ArrayList<>();
    private boolean startsWithFunction;

    private SourceRewriter(String source) {
        this.source = source;
    }

    /** The source of a script whose value is the body's first function. */
    static String rewrite(Context context, String body) {
        SourceRewriter rewriter =
                new SourceRewriter("(function () { var " + MAIN + " = " + body + "\n; return " + MAIN + "; })()");
        CompilerEnvirons settings = new CompilerEnvirons();
        settings.initFromContext(context);
        AstNode tree = rewriter.parseCopy(settings);
        tree.visit(SourceRewriter::nameCaughtValue);
        tree.visit(rewriter::visit);
        if (!rewriter.startsWithFunction) {
            throw ScriptCompiler.notCompiled("the body must be a function");
        }
        return rewriter.edited();
    }

    /** Rhino knows a spread in a literal but not in a call, so only those at which it fails are blanked out. */
    private AstNode parseCopy(CompilerEnvirons settings) {
        StringBuilder copy = new StringBuilder(parsableCopy());
        while (true) {
            try {
                return new Parser(settings).parse(copy.toString(), "script", 1);
            } catch (EvaluatorException malformed) {
                int spread = spreadBefore(malformed, copy.toString());
                if (spread < 0 || spreads.size() == MAX_SPREAD_ARGUMENTS) {
                    throw malformed;
                }
                spreads.add(spread);
                copy.replace(spread, spread + SPREAD.length(), " ".repeat(SPREAD.length()));
            }
        }
    }

    /** Where the last spread up to a syntax error starts, or -1 if its line has none. */
    private static int spreadBefore(EvaluatorException malformed, String text) {
        Matcher lineBreak = LINE_BREAK.matcher(text);
        int lineStart = 0;
        for (int line = 1; line < malformed.lineNumber() && lineBreak.find(); line++) {
            lineStart = lineBreak.end();
        }
        int spread = text.lastIndexOf(SPREAD, lineStart + malformed.columnNumber() - SPREAD.length());
        return spread < lineStart ? -1 : spread;
    }

    private String parsableCopy() {
        return NEW_WORD.matcher(source).replaceAll(word -> switch (word.group()) {
            case "const" -> "let  ";
            case "await" -> {
                awaitWords.add(word.start());
                yield "void ";
            }
            default -> {
                asyncWords.add(word.start());
                yield "     ";
            }
        });
    }

    /** Rhino parses a {@code catch} without a variable, but fails to walk it. */
    private static boolean nameCaughtValue(AstNode node) {
        if (node instanceof CatchClause clause && clause.getVarName() == null) {
            clause.setVarName(new Name(0, "unused"));
        }
        return true;
    }

    private boolean visit(AstNode node) {
        int start = node.getAbsolutePosition();
        if (node instanceof VariableInitializer variable
                && variable.getTarget() instanceof Name name
                && name.getIdentifier().equals(MAIN)) {
            AstNode value = variable.getInitializer();
            startsWithFunction = (value instanceof ParenthesizedExpression inner ? inner.getExpression() : value)
                    instanceof FunctionNode;
        } else if (node instanceof VariableInitializer variable) {
            resetIfBare(variable);
        } else if (node instanceof VariableDeclaration && source.startsWith("const", start)) {
            openings.add(new Edit(start, start + "const".length(), "let"));
        } else if (node instanceof UnaryExpression && node.getType() == Token.VOID) {
            rewriteIfAwait(node);
        } else if (node instanceof FunctionNode function) {
            rewriteIfAsync(function);
        } else if (node instanceof FunctionCall call) {
            rewriteIfSpread(call);
        } else if (node instanceof Loop loop) {
            bindEachTurn(loop);
        } else if (node instanceof BigIntLiteral) {
            throw NoSqlException.unsupported("BigInt in scripts");
        }
        return true;
    }

    /** In Rhino, a {@code let} without a value keeps the one from a loop's last turn. */
    private void resetIfBare(VariableInitializer variable) {
        if (variable.getInitializer() == null
                && variable.getParent() instanceof VariableDeclaration declared
                && declared.isLet()
                && declared.isStatement()) {
            close(variable.getTarget(), " = undefined");
        }
    }

    private void rewriteIfAwait(AstNode unary) {
        Integer word = awaitWords.floor(unary.getAbsolutePosition());
        if (word != null && word >= startWithPrefixes(unary)) {
            awaitWords.remove(word);
            // A call, since a statement that began with a bracket would run on from a line without a semicolon.
            openings.add(new Edit(word, word + "await".length(), "__awaited((yield ("));
            close(unary, ")))");
        }
    }

    /** Rhino's position for a node that starts with prefix operators is that of their operand. */
    private int startWithPrefixes(AstNode node) {
        int start = node.getAbsolutePosition();
        for (int at = start; at > 0; ) {
            int end = at;
            Optional<String> operator = PREFIX_OPERATORS.stream()
                    .filter(word -> source.startsWith(word, end - word.length()))
                    .findFirst();
            if (operator.isPresent()) {
                at -= operator.get().length();
                start = at;
            } else if (Character.isWhitespace(source.charAt(at - 1))) {
                at--;
            } else {
                break;
            }
        }
        return start;
    }

    /** The body becomes a generator, which {@code __async} steps through as its promises settle. */
    private void rewriteIfAsync(FunctionNode function) {
        Integer word = asyncWords.floor(function.getAbsolutePosition());
        if (word == null
                || !FUNCTION_HEAD
                        .matcher(source)
                        .region(word, function.getAbsolutePosition())
                        .matches()) {
            return;
        }
        asyncWords.remove(word);
        openings.add(new Edit(word, word + "async".length(), ""));
        if (function.isExpressionClosure() && function.getBody().getFirstChild() instanceof ReturnStatement result) {
            surround(result.getReturnValue(), "__async(this, arguments, function* () { return ", "; })");
        } else {
            surround(function.getBody(), "{ return __async(this, arguments, function* () ", "); }");
        }
    }

    /** The arguments become an array literal, in which Rhino does know a spread. */
    private void rewriteIfSpread(FunctionCall call) {
        int open = call.getAbsolutePosition() + call.getLp();
        int close = call.getAbsolutePosition() + call.getRp();
        if (call.getLp() < 0 || spreads.subSet(open, close).isEmpty()) {
            return;
        }
        AstNode target = call.getTarget();
        AstNode receiver = target instanceof PropertyGet property
                ? property.getTarget()
                : target instanceof ElementGet element ? element.getTarget() : null;
        String opening = ".apply(undefined, [";
        if (call instanceof NewExpression) {
            enclose(target, "(__takingArray(", "))");
            opening = "([";
        } else if (receiver != null) {
            enclose(receiver, "__keep(", ")");
            opening = ".apply(__kept(), [";
        }
        openings.add(new Edit(open, open + 1, opening));
        openings.add(new Edit(close, close + 1, "])"));
    }

    /** Rhino has one variable for all the turns of a loop; a copy inside the body gives each callback its own. */
    private void bindEachTurn(Loop loop) {
        AstNode head = loop instanceof ForInLoop each
                ? each.getIterator()
                : loop instanceof ForLoop counting ? counting.getInitializer() : null;
        if (!(head instanceof VariableDeclaration declared)
                || !declared.isLet()
                || !has(loop.getBody(), FunctionNode.class::isInstance)) {
            return;
        }
        List<String> names = declared.getVariables().stream()
                .flatMap(variable -> namesIn(variable.getTarget()))
                .filter(name -> !has(loop.getBody(), node -> assigns(node, name)))
                .toList();
        if (!names.isEmpty()) {
            String copies =
                    names.stream().map(name -> "__turn_" + name + " = " + name).collect(Collectors.joining(", "));
            String shadows =
                    names.stream().map(name -> name + " = __turn_" + name).collect(Collectors.joining(", "));
            surround(loop.getBody(), "{ let " + copies + "; { let " + shadows + "; ", " } }");
        }
    }

    /** The variables that a name, or a pattern that takes a value apart, declares. */
    private static Stream<String> namesIn(AstNode target) {
        if (target instanceof ArrayLiteral array) {
            return array.getElements().stream().flatMap(SourceRewriter::namesIn);
        }
        if (target instanceof ObjectLiteral object) {
            return object.getElements().stream()
                    .flatMap(part ->
                            part instanceof ObjectProperty property ? namesIn(property.getValue()) : Stream.empty());
        }
        if (target instanceof Assignment withDefault) {
            return namesIn(withDefault.getLeft());
        }
        return target instanceof Name name ? Stream.of(name.getIdentifier()) : Stream.empty();
    }

    private static boolean assigns(AstNode node, String name) {
        AstNode target = node instanceof Assignment assignment
                ? assignment.getLeft()
                : node instanceof UpdateExpression update ? update.getOperand() : null;
        return target instanceof Name variable && variable.getIdentifier().equals(name);
    }

    private static boolean has(AstNode root, Predicate<AstNode> test) {
        boolean[] found = {false};
        root.visit(node -> {
            found[0] |= test.test(node);
            return !found[0];
        });
        return found[0];
    }

    private void surround(AstNode node, String before, String after) {
        int start = startWithPrefixes(node);
        openings.add(new Edit(start, start, before));
        close(node, after);
    }

    /** As {@link #surround}, for an operand that binds tighter than any prefix operator before it. */
    private void enclose(AstNode node, String before, String after) {
        openings.add(new Edit(node.getAbsolutePosition(), node.getAbsolutePosition(), before));
        close(node, after);
    }

    private void close(AstNode node, String text) {
        int end = node.getAbsolutePosition() + node.getLength();
        closings.addFirst(new Edit(end, end, text));
    }

    /** Where edits meet, inner nodes close first and outer nodes open first. */
    private String edited() {
        List<Edit> edits = Stream.concat(closings.stream(), openings.stream())
                .sorted(Comparator.comparingInt(Edit::start))
                .toList();
        StringBuilder result = new StringBuilder();
        int copied = 0;
        for (Edit edit : edits) {
            result.append(source, copied, edit.start()).append(edit.text());
            copied = edit.end();
        }
        return result.append(source, copied, source.length()).toString();
    }
}
