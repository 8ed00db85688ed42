package io.pentacosm.nosql.query;

import java.util.List;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/**
 * One page of results. It may be short, or empty, and still not be the last.
 *
 * @param continuation null on the last page
 */
public record QueryPage(List<BsonValue> rows, @Nullable String continuation, QueryMetrics metrics) {}
