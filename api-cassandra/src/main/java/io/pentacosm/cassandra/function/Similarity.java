package io.pentacosm.cassandra.function;

import static io.pentacosm.cassandra.error.CqlException.require;

import io.pentacosm.cassandra.type.Value;
import java.nio.ByteBuffer;

/** How alike two vectors of floats are. Higher is closer. */
public enum Similarity {
    COSINE,
    EUCLIDEAN,
    DOT_PRODUCT;

    public float of(Value left, Value right) {
        float product = 0;
        float leftSquares = 0;
        float rightSquares = 0;
        float distance = 0;
        for (ByteBuffer xs = left.buffer(), ys = right.buffer(); xs.hasRemaining(); ) {
            float x = xs.getFloat();
            float y = ys.getFloat();
            product += x * y;
            leftSquares += x * x;
            rightSquares += y * y;
            distance += (x - y) * (x - y);
        }
        require(
                this != COSINE || (leftSquares > 0 && rightSquares > 0),
                "The cosine of an all-zero vector is undefined");
        return switch (this) {
            case COSINE -> (1 + (float) (product / Math.sqrt((double) leftSquares * rightSquares))) / 2;
            case EUCLIDEAN -> 1 / (1 + distance);
            case DOT_PRODUCT -> (1 + product) / 2;
        };
    }
}
