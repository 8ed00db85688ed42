package io.pentacosm.mongo.aggregation;

import static io.pentacosm.mongo.error.ErrorCode.MAX_SUB_PIPELINE_DEPTH_EXCEEDED;

import com.google.common.collect.ImmutableList;
import io.pentacosm.mongo.execution.QueryContext;
import java.util.List;

/**
 * Where a pipeline stands.
 *
 * @param enclosing the names of the stages around it, outermost first
 * @param validated whether what it writes must pass the target's validator
 */
record Scope(QueryContext context, List<String> enclosing, boolean validated) {
    private static final int MAX_DEPTH = 20;

    Scope inside(String stage) {
        if (enclosing.size() >= MAX_DEPTH) {
            throw MAX_SUB_PIPELINE_DEPTH_EXCEEDED.error(
                    "Maximum number of nested sub-pipelines exceeded. Limit is " + MAX_DEPTH + ".");
        }
        return new Scope(
                context,
                ImmutableList.<String>builder().addAll(enclosing).add(stage).build(),
                validated);
    }

    Scope with(QueryContext changed) {
        return new Scope(changed, enclosing, validated);
    }

    boolean isInside(String stage) {
        return enclosing.contains(stage);
    }
}
