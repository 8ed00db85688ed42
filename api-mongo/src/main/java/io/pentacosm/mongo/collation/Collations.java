package io.pentacosm.mongo.collation;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.pentacosm.mongo.value.Arguments;
import io.pentacosm.mongo.value.Collation;
import io.pentacosm.mongo.value.Types;
import io.pentacosm.mongo.value.Values;
import org.bson.BsonDocument;
import org.jspecify.annotations.Nullable;

/** Reads collation specifications. ICU is loaded when the first one names a locale. */
public final class Collations {
    private static final Cache<BsonDocument, Collation> BY_SPECIFICATION =
            CacheBuilder.newBuilder().maximumSize(256).build();

    private Collations() {}

    /** Null, or an empty specification, is the simple collation. */
    public static Collation parse(@Nullable BsonDocument specification) {
        if (specification == null
                || specification.isEmpty()
                || "simple".equals(Types.text(specification.get("locale")))) {
            return Collation.simple();
        }
        return BY_SPECIFICATION
                .asMap()
                .computeIfAbsent(
                        Values.deepCopy(specification).asDocument(),
                        given -> IcuCollation.of(new Arguments("collation", given)));
    }

    public static boolean same(Collation left, Collation right) {
        return left.specification().equals(right.specification());
    }

    /** The specification as the catalog keeps it: in full, or not at all if it is the simple one. */
    public static @Nullable BsonDocument stored(Collation collation) {
        return collation.isSimple() ? null : collation.specification();
    }
}
