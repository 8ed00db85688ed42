package io.pentacosm.mongo.aggregation;

import static io.pentacosm.mongo.error.ErrorCode.FAILED_TO_PARSE;
import static io.pentacosm.mongo.value.Values.doc;

import io.pentacosm.mongo.catalog.Namespace;
import io.pentacosm.mongo.execution.DocumentStream;
import io.pentacosm.mongo.expression.Specification;
import io.pentacosm.mongo.filter.Filter;
import io.pentacosm.mongo.read.DataAccess;
import io.pentacosm.mongo.value.Arguments;
import org.bson.BsonDocument;
import org.bson.BsonValue;

/** {@code $unionWith}. */
record UnionWith(SubPipeline other) implements Stage {
    static UnionWith parse(BsonValue operand, Scope scope) {
        BsonDocument fields = Specification.of(
                        "$unionWith", operand.isString() ? doc("coll", operand) : operand, FAILED_TO_PARSE.number())
                .fields();
        Arguments arguments = new Arguments("$unionWith", fields).allowOnly("coll", "pipeline");
        return new UnionWith(SubPipeline.parse(
                "$unionWith", arguments.string("coll"), arguments.value("pipeline"), scope.inside("$unionWith")));
    }

    @Override
    public DocumentStream apply(DocumentStream input, DataAccess data, Namespace namespace) {
        Plan plan = other.compiled().plan(data, other.namespaceBeside(namespace), Filter.all());
        return input.followedBy(() -> plan.run(data));
    }
}
