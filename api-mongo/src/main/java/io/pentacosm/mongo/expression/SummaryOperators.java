package io.pentacosm.mongo.expression;

import static java.util.Objects.requireNonNull;

import io.pentacosm.mongo.expression.accumulator.Accumulator;
import io.pentacosm.mongo.expression.accumulator.Accumulators;
import io.pentacosm.mongo.expression.accumulator.Percentiles;
import java.util.List;
import java.util.function.Supplier;
import org.bson.BsonArray;
import org.bson.BsonValue;

/** Accumulators used as expressions, over their operands or over the elements of one array. */
final class SummaryOperators {
    private SummaryOperators() {}

    static void addTo(OperatorTable table) {
        for (String name : List.of("$sum", "$avg", "$min", "$max", "$stdDevPop", "$stdDevSamp", "$mergeObjects")) {
            table.add(name, SummaryOperators::summary);
        }
        for (String name : List.of("$firstN", "$lastN", "$minN", "$maxN")) {
            table.add(name, SummaryOperators::selection);
        }
        table.add("$median", SummaryOperators::percentiles);
        table.add("$percentile", SummaryOperators::percentiles);
    }

    private static Node summary(Call call) {
        Supplier<Accumulator> start = requireNonNull(Accumulators.simple(call.name(), call.order()));
        List<Node> operands = call.operands();
        if (operands.size() == 1) {
            return overElements(operands.get(0), start);
        }
        return frame -> {
            Accumulator accumulator = start.get();
            operands.forEach(operand -> accumulator.add(operand.evaluate(frame)));
            return accumulator.result();
        };
    }

    private static Node overElements(Node input, Supplier<Accumulator> start) {
        return frame -> {
            Accumulator accumulator = start.get();
            BsonValue value = input.evaluate(frame);
            if (value instanceof BsonArray array) {
                array.forEach(accumulator::add);
            } else {
                accumulator.add(value);
            }
            return accumulator.result();
        };
    }

    private static Node selection(Call call) {
        NamedOperands named = call.named(call.name().startsWith("$m") ? 5787900 : 5787801, 5787901, "input", "n");
        Node count = named.required("n", 5787906);
        Node input = named.required("input", 5787907);
        return frame -> {
            Accumulator accumulator =
                    Accumulators.selecting(call.name(), Accumulators.count(count.evaluate(frame)), call.order());
            call.array(input.evaluate(frame), 5788200).forEach(accumulator::add);
            return accumulator.result();
        };
    }

    private static Node percentiles(Call call) {
        Percentiles.Request request = Percentiles.Request.parse(call.name(), call.operand(), call.context());
        return overElements(call.compiler().compile(request.input()), () -> new Percentiles(request));
    }
}
