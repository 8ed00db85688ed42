package io.pentacosm.gateway.table;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.UUID;

/**
 * Entities and filters over small ranges of values, so that filters match some and not all. It keeps away from the
 * differences that docs/table.md lists: a property has one type, times are whole milliseconds, and GUIDs and binaries
 * are only tested for equality.
 */
record RandomEntities(Random random) {
    private static final List<String> PARTITIONS = List.of("", "a", "ab", "B", "b c", "O'N", "é", "日本");
    private static final List<String> ROWS = List.of("0", "1", "10", "2", "a", "a,b", "a~", "Z", "z|", "я");
    private static final List<String> TEXTS =
            List.of("", " ", "a", "A", "ab", "a'b", "a\"b", "100%", "a and b", "(", "é", "語");
    private static final List<Long> LONGS =
            List.of(Long.MIN_VALUE, -10L, -1L, 0L, 7L, 1L << 53, (1L << 53) + 1, Long.MAX_VALUE);
    private static final List<Double> DOUBLES = List.of(-1234.5, -1.0, 0.0, 0.1, 1.0, 2.5, 1000000.25);
    private static final List<String> OPERATORS = List.of("eq", "ne", "gt", "ge", "lt", "le");
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSSS'Z'").withZone(ZoneOffset.UTC);

    ObjectNode entity() {
        ObjectNode entity = RestClient.JSON
                .createObjectNode()
                .put("PartitionKey", pick(PARTITIONS))
                .put("RowKey", pick(ROWS));
        for (int i = random.nextInt(12); i > 0; i--) {
            switch (random.nextInt(8)) {
                case 0 -> entity.put("text", pick(TEXTS));
                case 1 -> entity.put("flag", random.nextBoolean());
                case 2 -> entity.put("small", small());
                case 3 -> entity.put("big", pick(LONGS).toString()).put("big@odata.type", "Edm.Int64");
                case 4 -> entity.put("real", pick(DOUBLES)).put("real@odata.type", "Edm.Double");
                case 5 -> entity.put("time", time()).put("time@odata.type", "Edm.DateTime");
                case 6 -> entity.put("uuid", uuid()).put("uuid@odata.type", "Edm.Guid");
                default ->
                    entity.put("bytes", Base64.getEncoder().encodeToString(bytes()))
                            .put("bytes@odata.type", "Edm.Binary");
            }
        }
        return entity;
    }

    String filter(int depth) {
        return switch (depth == 0 ? 0 : random.nextInt(7)) {
            case 0, 1 -> comparison();
            case 2, 3 -> filter(depth - 1) + " and " + filter(depth - 1);
            case 4 -> filter(depth - 1) + " or " + filter(depth - 1);
            case 5 -> "(" + filter(depth - 1) + ")";
            default -> "not (" + filter(depth - 1) + ")";
        };
    }

    private String comparison() {
        String operator = pick(OPERATORS);
        String equality = pick(OPERATORS.subList(0, 2));
        return switch (random.nextInt(13)) {
            case 0, 1, 2 -> compare("PartitionKey", operator, quote(pick(PARTITIONS)));
            case 3, 4 -> compare("RowKey", operator, quote(pick(ROWS)));
            case 5 -> compare("text", operator, quote(pick(TEXTS)));
            case 6 -> compare("flag", operator, random.nextBoolean());
            case 7 -> compare("small", operator, random.nextBoolean() ? small() : pick(DOUBLES));
            case 8 -> compare("big", operator, pick(LONGS) + "L");
            case 9 -> compare("real", operator, random.nextBoolean() ? small() : pick(DOUBLES));
            case 10 -> compare("time", operator, "datetime" + quote(time()));
            case 11 -> compare("uuid", equality, "guid" + quote(uuid()));
            default -> compare("bytes", equality, "X" + quote(HexFormat.of().formatHex(bytes())));
        };
    }

    private String compare(String property, String operator, Object constant) {
        return random.nextInt(8) == 0
                ? constant + " " + operator + " " + property
                : property + " " + operator + " " + constant;
    }

    static String quote(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    private int small() {
        return random.nextInt(9) - 4;
    }

    private String time() {
        return TIME.format(Instant.ofEpochMilli(small() * 1_000_000_000_000L + random.nextInt(2)));
    }

    private String uuid() {
        return new UUID(small(), 1).toString();
    }

    private byte[] bytes() {
        return new byte[] {(byte) small(), 0};
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
