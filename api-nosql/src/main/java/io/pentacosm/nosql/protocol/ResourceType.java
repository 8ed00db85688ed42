package io.pentacosm.nosql.protocol;

import org.jspecify.annotations.Nullable;

/** The kinds of resource, and how they nest. */
public enum ResourceType {
    ACCOUNT(null, "", ""),
    OFFER(ACCOUNT, "offers", "Offers"),
    DATABASE(ACCOUNT, "dbs", "Databases"),
    USER(DATABASE, "users", "Users"),
    PERMISSION(USER, "permissions", "Permissions"),
    ENCRYPTION_KEY(DATABASE, "clientencryptionkeys", "ClientEncryptionKeys"),
    CONTAINER(DATABASE, "colls", "DocumentCollections"),
    ITEM(CONTAINER, "docs", "Documents"),
    ATTACHMENT(ITEM, "attachments", "Attachments"),
    PROCEDURE(CONTAINER, "sprocs", "StoredProcedures"),
    TRIGGER(CONTAINER, "triggers", "Triggers"),
    FUNCTION(CONTAINER, "udfs", "UserDefinedFunctions"),
    CONFLICT(CONTAINER, "conflicts", "Conflicts"),
    KEY_RANGE(CONTAINER, "pkranges", "PartitionKeyRanges"),
    /** A logical partition, which can only be deleted. */
    PARTITION(CONTAINER, "partitionkey", "");

    private static final ResourceType[] ALL = values();

    private final @Nullable ResourceType parent;
    private final String segment;
    private final String feedName;
    private final int depth;

    ResourceType(@Nullable ResourceType parent, String segment, String feedName) {
        this.parent = parent;
        this.segment = segment;
        this.feedName = feedName;
        this.depth = parent == null ? 0 : parent.depth + 1;
    }

    /** The kind that this path segment names below this kind, or null. */
    public @Nullable ResourceType child(String childSegment) {
        for (ResourceType type : ALL) {
            if (type.parent == this && type.segment.equalsIgnoreCase(childSegment)) {
                return type;
            }
        }
        return null;
    }

    /** The kind that holds this one. The account stands as its own parent. */
    public ResourceType parent() {
        return parent == null ? this : parent;
    }

    /** Whether this is the given kind, or lies anywhere below it. */
    public boolean isWithin(ResourceType ancestor) {
        return this == ancestor || (parent != null && parent.isWithin(ancestor));
    }

    /** The word for this kind in paths and signatures. */
    public String segment() {
        return segment;
    }

    /** The field that holds the rows in a list of this kind. */
    public String feedName() {
        return feedName;
    }

    /** How many names address one resource of this kind. */
    public int depth() {
        return depth;
    }
}
