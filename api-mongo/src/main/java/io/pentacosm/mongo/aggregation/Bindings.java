package io.pentacosm.mongo.aggregation;

import com.google.common.collect.Maps;
import io.pentacosm.mongo.execution.QueryContext;
import io.pentacosm.mongo.execution.Row;
import io.pentacosm.mongo.expression.Expression;
import io.pentacosm.mongo.expression.Expressions;
import io.pentacosm.mongo.expression.Variables;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.bson.BsonDocument;
import org.bson.BsonValue;

/** The {@code let} of a stage: variables that each row sets for a pipeline inside the stage. */
record Bindings(Map<String, Expression> variables) {
    static Bindings parse(BsonDocument let, QueryContext context) {
        Map<String, Expression> variables = new LinkedHashMap<>();
        let.forEach((name, source) -> {
            Variables.checkNew(name);
            variables.put(name, Expressions.compile(source, context));
        });
        return new Bindings(variables);
    }

    /** For checking the pipeline before any row has come. */
    QueryContext declared(QueryContext context) {
        return Variables.declare(variables.keySet(), context);
    }

    /** The pipeline is compiled anew in this context, where the variables are constants that an index can serve. */
    QueryContext boundBy(Row row, QueryContext context) {
        return context.withVariables(
                Maps.transformValues(variables, variable -> Variables.bound(variable.evaluate(row))));
    }

    /** As {@link #boundBy}, but a variable whose value is missing stays undefined, as it does in {@code $merge}. */
    QueryContext boundIfPresentIn(Row row, QueryContext context) {
        Map<String, BsonValue> present = new HashMap<>();
        variables.forEach((name, variable) -> {
            BsonValue value = variable.evaluate(row);
            if (value != null) {
                present.put(name, value);
            }
        });
        return context.withVariables(present);
    }
}
