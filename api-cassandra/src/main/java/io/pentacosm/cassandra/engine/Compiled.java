package io.pentacosm.cassandra.engine;

import static io.pentacosm.cassandra.error.CqlException.require;
import static java.util.Objects.requireNonNull;

import io.pentacosm.cassandra.expression.Field;
import io.pentacosm.cassandra.plan.Plan;
import io.pentacosm.cassandra.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A statement's plan under one version of the schema.
 *
 * @param routingMarkers the markers that give the partition key, if they give all of it
 */
public record Compiled(long schemaVersion, Plan plan, List<Field> variables, List<Integer> routingMarkers) {
    /** Checks the client's values against the markers' types. */
    public List<Value> bind(List<Value> values) {
        require(
                values.size() == variables.size(),
                "The statement has %s bind markers, but %s values were given",
                variables.size(),
                values.size());
        List<Value> bound = new ArrayList<>(values.size());
        for (Field variable : variables) {
            bound.add(variable.type().validate(values.get(bound.size())));
        }
        return bound;
    }

    public List<Value> bind(Map<String, Value> values) {
        return bind(variables.stream()
                .filter(variable -> values.containsKey(variable.name()))
                .map(variable -> requireNonNull(values.get(variable.name())))
                .toList());
    }
}
