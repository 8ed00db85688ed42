package io.pentacosm.mongo.expression;

import com.google.common.collect.Lists;
import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.execution.QueryContext;
import io.pentacosm.mongo.value.BsonOrder;
import io.pentacosm.mongo.value.Numerics;
import io.pentacosm.mongo.value.Types;
import io.pentacosm.mongo.value.Values;
import java.util.List;
import java.util.function.UnaryOperator;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonNull;
import org.bson.BsonNumber;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.bson.RawBsonArray;
import org.jspecify.annotations.Nullable;

/** One use of an operator as written, with the usual ways to read its operands and to refuse their values. */
record Call(String name, BsonValue operand, ExpressionCompiler compiler) {
    @FunctionalInterface
    interface Unary {
        @Nullable
        BsonValue apply(@Nullable BsonValue value);
    }

    @FunctionalInterface
    interface Binary {
        @Nullable
        BsonValue apply(@Nullable BsonValue left, @Nullable BsonValue right);
    }

    QueryContext context() {
        return compiler.context();
    }

    BsonOrder order() {
        return context().order();
    }

    /** The operands by position. One alone need not be in an array. */
    List<Node> operands() {
        List<BsonValue> sources = operand instanceof BsonArray array ? array : List.of(operand);
        return sources.stream().map(compiler::compile).toList();
    }

    List<Node> operands(int count) {
        List<Node> operands = operands();
        if (operands.size() != count) {
            throw MongoError.at(
                    16020,
                    "Expression " + name + " takes exactly " + count + " arguments. " + operands.size()
                            + " were passed in.");
        }
        return operands;
    }

    List<Node> operands(int least, int most) {
        List<Node> operands = operands();
        if (operands.size() < least || operands.size() > most) {
            throw MongoError.at(
                    28667,
                    "Expression " + name + " takes at least " + least + " arguments, and at most " + most + ", but "
                            + operands.size() + " were passed in.");
        }
        return operands;
    }

    Node unary(Unary function) {
        Node only = operands(1).get(0);
        return frame -> function.apply(only.evaluate(frame));
    }

    Node binary(Binary function) {
        List<Node> both = operands(2);
        Node left = both.get(0);
        Node right = both.get(1);
        return frame -> function.apply(left.evaluate(frame), right.evaluate(frame));
    }

    /** An operator of one operand, whose result is null if that is null or missing. */
    Node unaryOrNull(UnaryOperator<BsonValue> function) {
        return unary(value -> value == null || Types.isNullish(value) ? BsonNull.VALUE : function.apply(value));
    }

    /** An operator of two operands, whose result is null if either is null or missing. */
    Node binaryOrNull(Binary function) {
        return binary((left, right) ->
                Types.isNullish(left) || Types.isNullish(right) ? BsonNull.VALUE : function.apply(left, right));
    }

    /** The operands by name, with the codes for an operand that is no object and for a name not listed. */
    NamedOperands named(int notObjectCode, int unknownCode, String... names) {
        return new NamedOperands(
                Specification.of(name, operand, notObjectCode).allowOnly(unknownCode, names), compiler);
    }

    BsonNumber number(@Nullable BsonValue value, int code) {
        if (value instanceof BsonNumber number) {
            return number;
        }
        throw wrongType(code, "a number", value);
    }

    /** A number that an int holds exactly. */
    int integer(@Nullable BsonValue value, int notNumberCode, int inexactCode) {
        Integer exact = Numerics.exactInt(value);
        if (exact == null) {
            throw error(
                    value instanceof BsonNumber ? inexactCode : notNumberCode,
                    "requires a number representable as a 32-bit integer, found: " + Values.quote(value));
        }
        return exact;
    }

    /** A position at which a search starts or ends. */
    int searchBound(@Nullable BsonValue value) {
        int bound = integer(value, 40096, 40096);
        if (bound < 0) {
            throw error(40097, "requires a nonnegative index, found: " + bound);
        }
        return bound;
    }

    String string(@Nullable BsonValue value, int code) {
        if (value instanceof BsonString text) {
            return text.getValue();
        }
        throw wrongType(code, "a string", value);
    }

    /** The elements of an array, with quick access by position. */
    List<BsonValue> array(@Nullable BsonValue value, int code) {
        if (value instanceof BsonArray array) {
            return array instanceof RawBsonArray ? Lists.newArrayList(array.iterator()) : array;
        }
        throw wrongType(code, "an array", value);
    }

    BsonDocument document(@Nullable BsonValue value, int code) {
        if (value instanceof BsonDocument document) {
            return document;
        }
        throw wrongType(code, "an object", value);
    }

    MongoError wrongType(int code, String expected, @Nullable BsonValue found) {
        return error(code, "requires " + expected + ", found: " + Types.name(found));
    }

    /** An error whose message is a sentence about this operator. */
    MongoError error(int code, String predicate) {
        return MongoError.at(code, name + " " + predicate);
    }
}
