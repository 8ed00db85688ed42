package io.pentacosm.mongo.sort;

import static io.pentacosm.mongo.value.Values.doc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.execution.DocumentStream;
import io.pentacosm.mongo.execution.QueryContext;
import io.pentacosm.mongo.execution.TimeLimit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.bson.BsonString;
import org.junit.jupiter.api.Test;

class SorterTest {
    private static final BsonString PADDING = new BsonString("x".repeat(1 << 20));

    private final QueryContext context = QueryContext.start(TimeLimit.none());

    @Test
    void mergesSpilledRunsAndKeepsTiesInOrder() {
        List<Integer> ids = new ArrayList<>();
        sorted(40, Long.MAX_VALUE, context)
                .drain(row -> ids.add(row.document().getInt32("id").getValue()));
        assertThat(ids)
                .isEqualTo(IntStream.range(0, 40)
                        .boxed()
                        .sorted(Comparator.comparing(id -> id % 3))
                        .toList());
    }

    @Test
    void withoutTheDiskOnlyASortWithALimitFits() {
        assertThat(sorted(110, 2, context.withDiskUse(false)).count()).isEqualTo(2);
        assertThatThrownBy(() ->
                        sorted(110, Long.MAX_VALUE, context.withDiskUse(false)).next())
                .isInstanceOfSatisfying(
                        MongoError.class, error -> assertThat(error.code()).isEqualTo(292));
    }

    private static DocumentStream sorted(int megabytes, long limit, QueryContext context) {
        DocumentStream rows = DocumentStream.of(IntStream.range(0, megabytes)
                .mapToObj(id -> doc("id", id, "key", id % 3, "padding", PADDING))
                .toList());
        return SortOrder.parse(doc("key", 1), context).sort(rows, limit, context);
    }
}
