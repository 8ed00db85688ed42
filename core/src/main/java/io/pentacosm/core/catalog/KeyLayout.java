package io.pentacosm.core.catalog;

import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.value.FieldPath;
import java.util.List;

/**
 * How a container's items are identified, placed and ordered. It never changes.
 *
 * @param partition where each part of the partition key comes from: a body path or {@link FieldPath#ID}
 * @param idFields the top-level body fields that make the id; empty if the id is one value kept in the envelope alone
 * @param hashVersion of Cosmos's hash, 1 or 2; a key of several parts needs 2
 */
public record KeyLayout(
        List<FieldPath> partition, List<FieldPath> idFields, Order order, Spelling spelling, int hashVersion) {
    /** What sorts before the partition key and the id. */
    public enum Order {
        /** Cosmos's hash of the key's first part. */
        HASH,
        /** Cassandra's token. Needs a schema. */
        MURMUR3,
        /** Nothing. */
        KEY
    }

    /** Which key values are written as bare text, without a {@code ~}. */
    public enum Spelling {
        /** Strings. */
        STRINGS_BARE,
        /** ObjectIds and numbers, and strings that look like neither. */
        IDS_BARE,
        /** All, since the schema fixes each part's type. */
        TYPED
    }

    public KeyLayout {
        partition = List.copyOf(partition);
        idFields = List.copyOf(idFields);
        if (partition.isEmpty() || partition.size() > 255) {
            throw CoreException.invalid("A partition key needs between 1 and 255 parts.");
        }
        if (hashVersion != 2 && (hashVersion != 1 || partition.size() > 1)) {
            throw CoreException.invalid("The hash version must be 1 or 2, and 2 for a key of several parts.");
        }
    }

    /** Declared paths, in hash order, with text ids. */
    public static KeyLayout hashed(List<FieldPath> partition, int hashVersion) {
        return new KeyLayout(partition, List.of(), Order.HASH, Spelling.STRINGS_BARE, hashVersion);
    }

    /** In key order. A partition key of {@link FieldPath#ID} alone makes each item its own partition. */
    public static KeyLayout sorted(List<FieldPath> partition, Spelling spelling) {
        return new KeyLayout(partition, List.of(), Order.KEY, spelling, 2);
    }

    /** A schema's key columns, in token order. Without clustering columns, the id is the partition key. */
    public static KeyLayout columns(List<String> partition, List<String> clustering) {
        List<FieldPath> partitionPaths = partition.stream().map(FieldPath::of).toList();
        List<FieldPath> idPaths = clustering.isEmpty()
                ? partitionPaths
                : clustering.stream().map(FieldPath::of).toList();
        return new KeyLayout(partitionPaths, idPaths, Order.MURMUR3, Spelling.TYPED, 2);
    }

    /** Whether the id and the partition key are the same tuple, so that a partition holds one item. */
    public boolean idIsPartition() {
        return idFields.isEmpty()
                ? partition.size() == 1 && partition.get(0).equals(FieldPath.ID)
                : idFields.equals(partition);
    }

    /** Whether, as in Cosmos DB, an integer in a partition key field counts as its nearest double. The field itself stays exact. */
    public boolean partitionsByDouble() {
        return order == Order.HASH;
    }

    public int idSize() {
        return Math.max(1, idFields.size());
    }
}
