package io.pentacosm.nosql.protocol;

import io.netty.util.AsciiString;

/** The request and reply headers that mean something here. Direct mode carries them as numbered tokens. */
public enum Header {
    ACTIVITY_ID("x-ms-activity-id"),
    AUTHORIZATION("authorization"),
    AUTOSCALE_SETTINGS("x-ms-cosmos-offer-autopilot-settings"),
    BATCH_ATOMIC("x-ms-cosmos-batch-atomic"),
    BATCH_CONTINUE_ON_ERROR("x-ms-cosmos-batch-continue-on-error"),
    CHANGE_FEED_FORMAT("x-ms-cosmos-changefeed-wire-format-version"),
    CHANGE_FEED_MODE("a-im"),
    CONSISTENCY_LEVEL("x-ms-consistency-level"),
    CONTAINER_RID("x-ms-documentdb-collection-rid"),
    CONTENT_TYPE("content-type"),
    CONTINUATION("x-ms-continuation"),
    DATE("x-ms-date"),
    END_EPK("x-ms-end-epk"),
    ETAG("etag"),
    HTTP_DATE("date"),
    IF_MATCH("if-match"),
    IF_MODIFIED_SINCE("if-modified-since"),
    IF_NONE_MATCH("if-none-match"),
    INDEX_METRICS("x-ms-cosmos-index-utilization"),
    INDEX_PROGRESS("x-ms-documentdb-collection-index-transformation-progress"),
    INDEXING_DIRECTIVE("x-ms-indexing-directive"),
    INTENDED_CONTAINER_RID("x-ms-cosmos-intended-collection-rid"),
    IS_BATCH("x-ms-cosmos-is-batch-request"),
    IS_PLAN_REQUEST("x-ms-cosmos-is-query-plan-request"),
    IS_QUERY("x-ms-documentdb-isquery"),
    IS_UPSERT("x-ms-documentdb-is-upsert"),
    ITEM_COUNT("x-ms-item-count"),
    LSN("lsn"),
    MAX_ITEM_COUNT("x-ms-max-item-count"),
    MIGRATE_TO_AUTOSCALE("x-ms-cosmos-migrate-offer-to-autopilot"),
    MIGRATE_TO_MANUAL("x-ms-cosmos-migrate-offer-to-manual-throughput"),
    MIN_THROUGHPUT("x-ms-cosmos-min-throughput"),
    OFFER_THROUGHPUT("x-ms-offer-throughput"),
    OWNER_LINK("x-ms-alt-content-path"),
    OWNER_RID("x-ms-content-path"),
    PARTITION_KEY("x-ms-documentdb-partitionkey"),
    PLAN("x-pentacosm-plan"),
    POPULATE_INDEX_METRICS("x-ms-cosmos-populateindexmetrics"),
    POPULATE_INDEX_METRICS_V2("x-ms-cosmos-populateindexmetrics-v2"),
    POPULATE_QUERY_METRICS("x-ms-documentdb-populatequerymetrics"),
    POPULATE_QUOTA("x-ms-documentdb-populatequotainfo"),
    POPULATE_STATISTICS("x-ms-documentdb-populatepartitionstatistics"),
    POST_TRIGGERS("x-ms-documentdb-post-trigger-include"),
    PRE_TRIGGERS("x-ms-documentdb-pre-trigger-include"),
    PREFER("prefer"),
    QUERY_FEATURES("x-ms-cosmos-supported-query-features"),
    QUERY_METRICS("x-ms-documentdb-query-metrics"),
    RANGE_ID("x-ms-documentdb-partitionkeyrangeid"),
    /** A parameter in the URL of a request for addresses. */
    RANGE_IDS("$partitionKeyRangeIds"),
    READ_STRATEGY("x-ms-cosmos-read-consistency-strategy"),
    REQUEST_CHARGE("x-ms-request-charge"),
    RESOURCE_QUOTA("x-ms-resource-quota"),
    RESOURCE_USAGE("x-ms-resource-usage"),
    RETRY_AFTER_MILLIS("x-ms-retry-after-ms"),
    SCRIPT_LOG("x-ms-documentdb-script-log-results"),
    SCRIPT_LOGGING("x-ms-documentdb-script-enable-logging"),
    SESSION_TOKEN("x-ms-session-token"),
    START_EPK("x-ms-start-epk"),
    SUBSTATUS("x-ms-substatus"),
    TOKEN_EXPIRY_SECONDS("x-ms-documentdb-expiry-seconds"),
    USER_AGENT("user-agent");

    // AsciiString caches its hash, which spares every header look-up a pass over the name.
    @SuppressWarnings("ImmutableEnumChecker")
    private final AsciiString httpName;

    Header(String httpName) {
        this.httpName = AsciiString.cached(httpName);
    }

    public CharSequence httpName() {
        return httpName;
    }
}
