package io.pentacosm.gremlin.language;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.Token;

/** Respells what Cosmos DB and TinkerPop 3.4 take, but the 3.8 grammar rejects or reads differently. */
final class CosmosForms {
    private static final Set<String> TERMINALS =
            Set.of("next", "tryNext", "hasNext", "toList", "toSet", "toBulkSet", "iterate", "explain");
    private static final Set<String> PARTITION_READERS = Set.of("readPartitions", "addReadPartition");

    private final Tokens in;
    private final List<Token> out = new ArrayList<>();

    private CosmosForms(Tokens in) {
        this.in = in;
    }

    static Tokens respell(Tokens tokens) {
        CosmosForms forms = new CosmosForms(tokens);
        forms.copy(0, tokens.size(), false);
        return new Tokens(forms.out);
    }

    private void copy(int from, int to, boolean nested) {
        int index = from;
        while (index < to) {
            index = copyForm(index, nested);
        }
    }

    /** Copies the form that starts at the index, and returns the index after it. */
    private int copyForm(int index, boolean nested) {
        String text = in.text(index);
        if (in.match(index, "(", "int", ")") && in.isNumber(index + 3)) {
            // TinkerPop's translator to Groovy casts every Integer.
            return index + 3;
        } else if (in.depthChange(index) > 0) {
            int end = in.closing(index);
            out.add(in.get(index));
            copy(index + 1, end, true);
            out.add(in.get(end));
            return end + 1;
        } else if (nested && in.match(index, "g", ".")) {
            return nestedSource(index);
        } else if (in.match(index, "store", "(")) {
            return lazyAggregate(index, index + 2);
        } else if (in.match(index, "aggregate", "(") && in.entries(index + 1) == 2) {
            return scopedAggregate(index);
        } else if ((text.equals("V") || text.equals("E")) && isLonePair(index + 1)) {
            return partitionAndId(index);
        } else if (in.match(index, "addV", "(") && in.entries(index + 1) > 1) {
            return vertexOfPairs(index);
        } else if (text.endsWith("Strategy") && in.match(index + 1, ".", "build", "(", ")")) {
            return strategyBuilder(index);
        } else if (text.endsWith("Strategy") && in.match(index + 1, ".", "instance", "(", ")")) {
            out.add(in.get(index));
            return index + 5;
        } else if (in.match(index - 1, ".") && isGatheringTerminal(index)) {
            return gatheringTerminal(index);
        } else if (in.match(index, "VertexProperty", ".", "Cardinality")) {
            return index + 2;
        }
        renamed(index);
        return index + 1;
    }

    private void renamed(int index) {
        boolean order = in.match(index - 2, "Order", ".") || !(in.match(index + 1, ":") || in.match(index + 1, "("));
        if (order && in.match(index, "incr")) {
            spell("asc", index);
        } else if (order && in.match(index, "decr")) {
            spell("desc", index);
        } else if (in.match(index, "none", "(", ")")) {
            spell("discard", index);
        } else if (in.match(index, Steps.EXECUTION_PROFILE, "(")) {
            spell("identity", index);
        } else if (in.match(index - 4, "tx", "(", ")", ".", "open")) {
            spell("begin", index);
        } else {
            out.add(in.get(index));
        }
    }

    /** {@code to(g.V(x))} means {@code to(__.V(x))}. With a terminal method, the grammar runs it as it stands. */
    private int nestedSource(int index) {
        int end = in.endOfCalls(index + 1);
        boolean endpoint = in.match(index - 2, "to", "(") || in.match(index - 2, "from", "(");
        if (endpoint && in.match(end - 4, ".", "next", "(", ")")) {
            spell("__", index);
            copy(index + 1, end - 4, true);
            return end;
        }
        spell(isTerminated(index + 1, end) ? "g" : "__", index);
        return index + 1;
    }

    private boolean isTerminated(int firstCall, int end) {
        String last = "";
        for (int dot = firstCall; dot < end; dot = in.closing(dot + 2) + 1) {
            last = in.text(dot + 1);
        }
        return TERMINALS.contains(last);
    }

    private boolean isGatheringTerminal(int index) {
        return in.match(index, "toList", "(", ")")
                || in.match(index, "toSet", "(", ")")
                || (in.match(index, "next", "(") && in.match(index + 3, ")") && !in.match(index + 2, ")"));
    }

    /** Gathers with a step instead, which unlike these methods is under the memory budget and the timeout. */
    private int gatheringTerminal(int index) {
        spell(
                switch (in.text(index)) {
                    case "toSet" -> "dedup().toSet()";
                    case "toList" -> "fold().next()";
                    default -> "limit(" + in.text(index + 2) + ").fold().next()";
                },
                index);
        return in.closing(index + 1) + 1;
    }

    private int scopedAggregate(int index) {
        int scope = in.match(index + 2, "Scope", ".") ? index + 4 : index + 2;
        if (in.match(scope, "local", ",")) {
            return lazyAggregate(index, scope + 2);
        }
        int end = in.closing(index + 1);
        spell("aggregate(", index);
        copy(in.match(scope, "global", ",") ? scope + 2 : index + 2, end + 1, true);
        return end + 1;
    }

    /** {@code store(key).by(x)} became {@code local(aggregate(key).by(x))}. */
    private int lazyAggregate(int index, int key) {
        int end = in.closing(index + 1) + 1;
        while (in.match(end, ".", "by", "(")) {
            end = in.closing(end + 2) + 1;
        }
        spell("local(aggregate(", index);
        copy(key, end, true);
        spell(")", index);
        return end;
    }

    /** {@code addV(key, value, ...)} becomes {@code addV().property(key, value)...}. */
    private int vertexOfPairs(int index) {
        List<Integer> ends = in.endsOfEntries(index + 1);
        if (ends.size() % 2 != 0) {
            throw Tokens.syntaxError(in.get(index), "addV() takes a label, or keys and values in pairs");
        }
        spell("addV()", index);
        int start = index + 2;
        for (int value = 1; value < ends.size(); value += 2) {
            spell(".property(", start);
            copy(start, ends.get(value), true);
            spell(")", ends.get(value));
            start = ends.get(value) + 1;
        }
        return start;
    }

    private boolean isLonePair(int opening) {
        return in.match(opening, "(", "[") && in.entries(opening) == 1 && in.entries(opening + 1) == 2;
    }

    /** TinkerPop unwraps a lone list into separate ids, so {@code V([key, id])} needs a second pair of brackets. */
    private int partitionAndId(int index) {
        int end = in.closing(index + 1);
        boolean listOfPairs = in.match(index + 3, "[");
        spell(in.text(index) + (listOfPairs ? "(" : "(["), index);
        copy(index + 2, end, true);
        spell(listOfPairs ? ")" : "])", end);
        return end + 1;
    }

    /** {@code XStrategy.build().name(value).create()} becomes {@code XStrategy(name: value)}. */
    private int strategyBuilder(int index) {
        int end = in.endOfCalls(index + 1);
        if (!in.match(end - 4, ".", "create", "(", ")")) {
            throw Tokens.syntaxError(in.get(index), "a strategy's builder must end in create()");
        }
        out.add(in.get(index));
        spell("(", index);
        List<Integer> readers = new ArrayList<>();
        for (int dot = index + 5; dot < end - 4; dot = in.closing(dot + 2) + 1) {
            if (PARTITION_READERS.contains(in.text(dot + 1))) {
                readers.add(dot + 2);
            } else {
                separate(dot);
                spell(in.text(dot + 1) + ":", dot + 1);
                copy(dot + 3, in.closing(dot + 2), true);
            }
        }
        if (!readers.isEmpty()) {
            readPartitions(readers);
        }
        spell(")", end - 1);
        return end;
    }

    private void readPartitions(List<Integer> openings) {
        separate(openings.get(0));
        spell("readPartitions:[", openings.get(0));
        for (int opening : openings) {
            int list = in.match(opening + 1, "[") ? opening + 1 : opening;
            separate(opening);
            copy(list + 1, in.closing(list), true);
        }
        spell("]", openings.get(0));
    }

    /** Adds a comma, unless a bracket has just opened. */
    private void separate(int position) {
        if (new Tokens(out).depthChange(out.size() - 1) <= 0) {
            spell(",", position);
        }
    }

    private void spell(String text, int position) {
        out.addAll(Tokens.spell(text, in.get(position)));
    }
}
