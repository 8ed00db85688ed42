package io.pentacosm.mongo.schema;

import static io.pentacosm.mongo.error.ErrorCode.FAILED_TO_PARSE;
import static io.pentacosm.mongo.error.ErrorCode.TYPE_MISMATCH;
import static io.pentacosm.mongo.value.Values.doc;

import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.execution.TimeLimit;
import io.pentacosm.mongo.value.Types;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonValue;

/** A compiled schema. */
public final class JsonSchema {
    private static final Set<String> UNSUPPORTED = Set.of("$ref", "$schema", "default", "definitions", "format", "id");

    private final BsonDocument source;
    private final TimeLimit timeLimit;
    private final Map<String, Keyword> keywords = new LinkedHashMap<>();

    public JsonSchema(BsonValue given, TimeLimit timeLimit) {
        if (!(given instanceof BsonDocument document)) {
            throw TYPE_MISMATCH.error(
                    "A $jsonSchema, and each schema in it, must be an object, not " + Types.name(given));
        }
        this.source = document;
        this.timeLimit = timeLimit;
        if (source.containsKey("type") && source.containsKey("bsonType")) {
            throw FAILED_TO_PARSE.error("Cannot specify both $jsonSchema keywords 'type' and 'bsonType'");
        }
        source.forEach((name, operand) -> keywords.put(name, compile(new Operand(name, operand, this))));
    }

    private static Keyword compile(Operand operand) {
        String name = operand.keyword();
        return switch (name) {
            case "type", "bsonType" -> ValueKeywords.type(operand);
            case "enum" -> ValueKeywords.oneOfValues(operand);
            case "minimum", "maximum" -> ValueKeywords.bound(operand);
            case "exclusiveMinimum", "exclusiveMaximum" -> ValueKeywords.exclusive(operand);
            case "multipleOf" -> ValueKeywords.multipleOf(operand);
            case "minLength", "maxLength" ->
                operand.sizeLimit(
                        BsonString.class,
                        text -> text.getValue()
                                .codePointCount(0, text.getValue().length()));
            case "pattern" -> ValueKeywords.pattern(operand);
            case "minItems", "maxItems" -> operand.sizeLimit(BsonArray.class, BsonArray::size);
            case "uniqueItems" -> ValueKeywords.uniqueItems(operand);
            case "items" -> NestedKeywords.items(operand);
            case "additionalItems" -> NestedKeywords.additionalItems(operand);
            case "minProperties", "maxProperties" -> operand.sizeLimit(BsonDocument.class, BsonDocument::size);
            case "required" -> NestedKeywords.required(operand);
            case "properties" -> NestedKeywords.properties(operand);
            case "patternProperties" -> NestedKeywords.patternProperties(operand);
            case "additionalProperties" -> NestedKeywords.additionalProperties(operand);
            case "dependencies" -> NestedKeywords.dependencies(operand);
            case "allOf", "anyOf", "oneOf" -> NestedKeywords.combination(operand);
            case "not" ->
                Keyword.on(BsonValue.class, "child expression matched", Predicate.not(operand.schema()::accepts));
            case "title", "description" -> {
                operand.as(BsonString.class, "a string");
                yield value -> null;
            }
            case "encrypt", "encryptMetadata" -> throw MongoError.unsupported("The $jsonSchema keyword '" + name + "'");
            default ->
                throw FAILED_TO_PARSE.error(
                        UNSUPPORTED.contains(name)
                                ? "$jsonSchema keyword '" + name + "' is not currently supported"
                                : "Unknown $jsonSchema keyword: " + name);
        };
    }

    public boolean accepts(BsonValue value) {
        return keywords.values().stream().allMatch(keyword -> keyword.violation(value) == null);
    }

    /** The keywords that the value fails, as a validation error describes them. */
    public List<BsonDocument> violations(BsonValue value) {
        List<BsonDocument> violations = new ArrayList<>();
        keywords.forEach((name, keyword) -> {
            BsonDocument violation = keyword.violation(value);
            if (violation != null) {
                BsonDocument described = doc(
                        "operatorName",
                        name,
                        "specifiedAs",
                        violation.containsKey("reason") || name.equals("required")
                                ? doc(name, source.get(name))
                                : null);
                described.putAll(violation);
                violations.add(described);
            }
        });
        return violations;
    }

    BsonDocument source() {
        return source;
    }

    TimeLimit timeLimit() {
        return timeLimit;
    }
}
