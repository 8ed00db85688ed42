package io.pentacosm.nosql.query;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.bson.BsonValue;

/** Reads a query to its end. */
final class Pages {
    private Pages() {}

    static List<BsonValue> readAll(int pageSize, Function<Paging, QueryPage> query) {
        List<BsonValue> results = new ArrayList<>();
        String continuation = null;
        do {
            QueryPage page = query.apply(new Paging(pageSize, continuation));
            assertThat(page.rows().size()).isLessThanOrEqualTo(pageSize);
            results.addAll(page.rows());
            continuation = page.continuation();
        } while (continuation != null);
        return results;
    }
}
