package io.pentacosm.nosql.direct;

import io.pentacosm.nosql.protocol.Header;
import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.protocol.Operation;
import io.pentacosm.nosql.protocol.RequestHead;
import io.pentacosm.nosql.protocol.ResourcePath;
import io.pentacosm.nosql.protocol.ResourceType;
import io.pentacosm.nosql.protocol.Rid;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a frame as the REST request that it stands for. The numbers are the protocol's. */
final class DirectHeads {
    private static final int RID_TOKEN = 0x00;
    private static final int MATCH_TOKEN = 0x08;
    private static final int RAW_SQL_QUERY = 0x09;

    /** A kind of resource, with its code in a frame and the token that holds its name. */
    private record Kind(ResourceType type, int code, int nameToken) {}

    private static final List<Kind> KINDS = List.of(
            new Kind(ResourceType.DATABASE, 0x01, 0x15),
            new Kind(ResourceType.CONTAINER, 0x02, 0x16),
            new Kind(ResourceType.USER, 0x05, 0x19),
            new Kind(ResourceType.ITEM, 0x03, 0x17),
            new Kind(ResourceType.PERMISSION, 0x06, 0x1A),
            new Kind(ResourceType.PROCEDURE, 0x07, 0x1B),
            new Kind(ResourceType.CONFLICT, 0x08, 0x20),
            new Kind(ResourceType.TRIGGER, 0x09, 0x1D),
            new Kind(ResourceType.FUNCTION, 0x0A, 0x1C),
            new Kind(ResourceType.KEY_RANGE, 0x16, 0x36),
            new Kind(ResourceType.ATTACHMENT, 0x04, 0x18));

    private static final List<String> CONSISTENCY_LEVELS =
            List.of("Strong", "BoundedStaleness", "Session", "Eventual", "ConsistentPrefix");
    private static final List<String> INDEXING_DIRECTIVES = List.of("Default", "Include", "Exclude");

    private DirectHeads() {}

    static RequestHead of(RequestFrame frame) {
        Operation operation = operation(frame.operationCode());
        return new RequestHead(operation, path(frame), header -> header(frame, operation, header));
    }

    private static Operation operation(int code) {
        return switch (code) {
            case 0x01 -> Operation.CREATE;
            case 0x02 -> Operation.PATCH;
            case 0x03 -> Operation.READ;
            case 0x04 -> Operation.LIST;
            case 0x05 -> Operation.DELETE;
            case 0x06 -> Operation.REPLACE;
            case 0x08 -> Operation.EXECUTE;
            case 0x0F, RAW_SQL_QUERY -> Operation.QUERY;
            case 0x13 -> Operation.UPSERT;
            case 0x25 -> Operation.BATCH;
            default -> throw NoSqlException.unsupported("the Direct mode operation " + code);
        };
    }

    /** A request by name may carry its container's rid as well, so the names come first. */
    private static ResourcePath path(RequestFrame frame) {
        ResourceType type = KINDS.stream()
                .filter(kind -> kind.code() == frame.resourceCode())
                .findFirst()
                .orElseThrow(() -> NoSqlException.unsupported("the Direct mode resource " + frame.resourceCode()))
                .type();
        List<String> names = new ArrayList<>();
        for (Kind kind : KINDS) {
            String name = type.isWithin(kind.type()) ? frame.text(kind.nameToken()) : null;
            if (name != null && names.size() == kind.type().depth() - 1) {
                names.add(name);
            }
        }
        byte[] rid = frame.bytes(RID_TOKEN);
        return names.isEmpty() && rid.length > 0
                ? ResourcePath.of(type, Rid.of(rid))
                : new ResourcePath(type, names, false);
    }

    private static @Nullable String header(RequestFrame frame, Operation operation, Header header) {
        return switch (header) {
            case AUTHORIZATION -> frame.text(0x01);
            case DATE -> frame.text(0x03);
            case MAX_ITEM_COUNT -> number(frame, 0x04);
            case SESSION_TOKEN -> frame.text(0x05);
            case CONTINUATION -> frame.text(0x06);
            case INDEXING_DIRECTIVE -> choice(frame, 0x07, INDEXING_DIRECTIVES);
            case IF_MATCH -> operation.writes() ? frame.text(MATCH_TOKEN) : null;
            case IF_NONE_MATCH -> operation.writes() ? null : frame.text(MATCH_TOKEN);
            case PRE_TRIGGERS -> frame.text(0x09);
            case POST_TRIGGERS -> frame.text(0x0A);
            case CONSISTENCY_LEVEL -> choice(frame, 0x10, CONSISTENCY_LEVELS);
            case TOKEN_EXPIRY_SECONDS -> number(frame, 0x14);
            case PARTITION_KEY -> frame.text(0x2B);
            case RANGE_ID -> frame.text(0x2C);
            case CONTAINER_RID -> frame.text(0x35);
            case SCRIPT_LOGGING -> flag(frame, 0x3E);
            case CHANGE_FEED_MODE -> frame.text(0x3F);
            case POPULATE_QUOTA -> flag(frame, 0x40);
            case POPULATE_QUERY_METRICS -> flag(frame, 0x42);
            case POPULATE_STATISTICS -> flag(frame, 0x44);
            case IF_MODIFIED_SINCE -> frame.text(0x47);
            case START_EPK -> frame.text(0x62);
            case END_EPK -> frame.text(0x63);
            case BATCH_ATOMIC -> flag(frame, 0x73);
            case BATCH_CONTINUE_ON_ERROR -> flag(frame, 0x74);
            case PREFER -> frame.isSet(0x82) ? "return=minimal" : null;
            case INTENDED_CONTAINER_RID -> frame.text(0x9D);
            case POPULATE_INDEX_METRICS -> flag(frame, 0xA9);
            case CHANGE_FEED_FORMAT -> frame.text(0xB2);
            case READ_STRATEGY -> number(frame, 0xFE);
            case CONTENT_TYPE -> frame.operationCode() == RAW_SQL_QUERY ? "application/sql" : null;
            default -> null;
        };
    }

    private static @Nullable String number(RequestFrame frame, int token) {
        Integer value = frame.number(token);
        return value == null ? null : value.toString();
    }

    private static @Nullable String flag(RequestFrame frame, int token) {
        return frame.number(token) == null ? null : String.valueOf(frame.isSet(token));
    }

    /** A number that names no choice is passed on, to be refused as the header's value would be. */
    private static @Nullable String choice(RequestFrame frame, int token, List<String> choices) {
        Integer index = frame.number(token);
        return index != null && index >= 0 && index < choices.size() ? choices.get(index) : number(frame, token);
    }
}
