package io.pentacosm.table.odata;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import com.google.common.primitives.Ints;
import io.pentacosm.table.wire.ErrorCode;
import io.pentacosm.table.wire.TableRequest;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A request's {@code $filter}, {@code $select} and {@code $top}.
 *
 * @param selected the properties to return; empty for all of them
 * @param top the most results in one page
 */
public record QueryOptions(Filter filter, Set<String> selected, int top) {
    private static final int DEFAULT_TOP = 1000;
    private static final int MAX_SELECTED = 1000;

    public static QueryOptions of(TableRequest request) {
        String filter = request.parameter("$filter");
        return new QueryOptions(
                filter == null || filter.isBlank() ? Filter.everything() : FilterParser.parse(filter),
                selected(request.parameter("$select")),
                top(request.parameter("$top")));
    }

    private static Set<String> selected(@Nullable String names) {
        if (names == null) {
            return Set.of();
        }
        Set<String> selected = ImmutableSet.copyOf(
                Splitter.on(',').trimResults().omitEmptyStrings().split(names));
        if (selected.size() > MAX_SELECTED) {
            throw ErrorCode.INVALID_INPUT.because("$select names more than " + MAX_SELECTED + " properties.");
        }
        return selected.contains("*") ? Set.of() : selected;
    }

    private static int top(@Nullable String text) {
        Integer top = text == null ? Integer.valueOf(DEFAULT_TOP) : Ints.tryParse(text);
        if (top == null || top < 1) {
            throw ErrorCode.INVALID_INPUT.because("$top must be a positive whole number.");
        }
        return top;
    }
}
