package io.pentacosm.table.wire;

import com.google.common.base.CaseFormat;

/** The service's {@code odata.error} codes, each with its HTTP status. */
public enum ErrorCode {
    BAD_REQUEST(400),
    DUPLICATE_PROPERTIES_SPECIFIED(400),
    COMMANDS_IN_BATCH_ACT_ON_DIFFERENT_PARTITIONS(400),
    ENTITY_TOO_LARGE(400),
    INVALID_DUPLICATE_ROW(400),
    INVALID_INPUT(400),
    INVALID_URI(400),
    MD5_MISMATCH(400),
    MISSING_REQUIRED_HEADER(400),
    OUT_OF_RANGE_INPUT(400),
    PROPERTIES_NEED_VALUE(400),
    PROPERTY_NAME_INVALID(400),
    X_METHOD_INCORRECT_VALUE(400),
    X_METHOD_NOT_USING_POST(400),
    AUTHENTICATION_FAILED(403),
    AUTHORIZATION_FAILURE(403),
    AUTHORIZATION_PERMISSION_MISMATCH(403),
    AUTHORIZATION_PROTOCOL_MISMATCH(403),
    AUTHORIZATION_RESOURCE_TYPE_MISMATCH(403),
    AUTHORIZATION_SERVICE_MISMATCH(403),
    AUTHORIZATION_SOURCE_I_P_MISMATCH(403),
    FORBIDDEN(403),
    RESOURCE_NOT_FOUND(404),
    TABLE_NOT_FOUND(404),
    UNSUPPORTED_HTTP_VERB(405),
    ENTITY_ALREADY_EXISTS(409),
    TABLE_ALREADY_EXISTS(409),
    UPDATE_CONDITION_NOT_SATISFIED(412),
    REQUEST_BODY_TOO_LARGE(413),
    ATOM_FORMAT_NOT_SUPPORTED(415),
    TOO_MANY_REQUESTS(429),
    INTERNAL_ERROR(500),
    OPERATION_TIMED_OUT(500),
    NOT_IMPLEMENTED(501),
    SERVER_BUSY(503);

    private final int status;

    ErrorCode(int status) {
        this.status = status;
    }

    public int status() {
        return status;
    }

    /** The code as clients see it, such as {@code TableNotFound}. */
    public String wireName() {
        return CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.UPPER_CAMEL, name());
    }

    public TableException because(String message) {
        return new TableException(this, message);
    }
}
