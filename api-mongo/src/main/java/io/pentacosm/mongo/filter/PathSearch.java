package io.pentacosm.mongo.filter;

import io.pentacosm.mongo.value.DottedPath;
import java.util.function.IntConsumer;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** Offers a criterion each value that a dotted path reaches, by MongoDB's rules for arrays. */
record PathSearch(DottedPath path, Criterion criterion, IntConsumer listener) {
    private static final int OUTSIDE_ARRAYS = -1;

    boolean matches(BsonValue subject) {
        return path.length() == 0 ? criterion.test(subject) : inChild(subject, 0, OUTSIDE_ARRAYS);
    }

    /** {@code position} is that of the element being searched, in the outermost array on the way. */
    private boolean inChild(BsonValue parent, int depth, int position) {
        BsonValue value = DottedPath.step(parent, path.part(depth));
        int next = depth + 1;
        if (value instanceof BsonArray array) {
            return next == path.length() ? inLeafArray(array, position) : inArray(array, next, position);
        }
        if (next == path.length()) {
            return offer(value, position);
        }
        return value instanceof BsonDocument ? inChild(value, next, position) : offer(null, position);
    }

    private boolean inLeafArray(BsonArray array, int position) {
        if (criterion.searchesArrays()) {
            int index = 0;
            for (BsonValue element : array) {
                if (offer(element, outermost(position, index++))) {
                    return true;
                }
            }
        } else if (criterion instanceof Criterion.AnyElement any) {
            int index = any.firstPosition(array);
            return index >= 0 && found(outermost(position, index));
        }
        return offer(array, position);
    }

    /** The next part of the path may name a field of each element, or the position of one. */
    private boolean inArray(BsonArray array, int depth, int position) {
        int named = DottedPath.position(path.part(depth));
        int index = 0;
        for (BsonValue element : array) {
            if ((element.isDocument() && inChild(element, depth, outermost(position, index)))
                    || (index == named && inNamedElement(element, depth + 1, position))) {
                return true;
            }
            index++;
        }
        return false;
    }

    private boolean inNamedElement(BsonValue element, int depth, int position) {
        if (depth == path.length()) {
            return offer(element, position);
        }
        return element instanceof BsonArray nested
                ? inArray(nested, depth, position)
                : element.isDocument() && inChild(element, depth, position);
    }

    private boolean offer(@Nullable BsonValue value, int position) {
        return criterion.test(value) && found(position);
    }

    private boolean found(int position) {
        if (position != OUTSIDE_ARRAYS) {
            listener.accept(position);
        }
        return true;
    }

    private static int outermost(int position, int index) {
        return position == OUTSIDE_ARRAYS ? index : position;
    }
}
