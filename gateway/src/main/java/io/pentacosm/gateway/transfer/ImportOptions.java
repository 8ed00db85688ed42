package io.pentacosm.gateway.transfer;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a user can say about a file. Whatever is null is worked out from the file.
 *
 * @param partitionKey the paths for a container that has to be made
 * @param idField a field whose value is to be the id as well
 * @param plain whether to read Extended JSON's wrappers as ordinary objects
 * @param allowDuplicates whether a record may replace an earlier one of the same file
 */
public record ImportOptions(
        List<String> partitionKey,
        @Nullable String idField,
        @Nullable Format format,
        boolean plain,
        boolean allowDuplicates,
        @Nullable Character delimiter,
        @Nullable Integer headerLine,
        @Nullable DecimalMark decimalMark,
        List<String> textColumns) {
    public static ImportOptions partitionedBy(List<String> partitionKey) {
        return new ImportOptions(partitionKey, null, null, false, false, null, null, null, List.of());
    }
}
