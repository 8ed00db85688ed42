package io.pentacosm.cassandra.type;

import static io.pentacosm.cassandra.error.CqlException.invalid;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Utf8;
import java.util.Arrays;
import java.util.Optional;
import java.util.UUID;

/** The types that have no parts. */
public enum NativeType implements CqlType {
    ASCII(0x01, "Ascii", 0),
    BIGINT(0x02, "Long", 8),
    BLOB(0x03, "Bytes", 0),
    BOOLEAN(0x04, "Boolean", 1),
    COUNTER(0x05, "CounterColumn", 8),
    DECIMAL(0x06, "Decimal", 0),
    DOUBLE(0x07, "Double", 8),
    FLOAT(0x08, "Float", 4),
    INT(0x09, "Int32", 4),
    TIMESTAMP(0x0B, "Timestamp", 8),
    UUID(0x0C, "UUID", 16),
    TEXT(0x0D, "UTF8", 0),
    VARINT(0x0E, "Integer", 0),
    TIMEUUID(0x0F, "TimeUUID", 16),
    INET(0x10, "InetAddress", 0),
    DATE(0x11, "SimpleDate", 4),
    TIME(0x12, "Time", 8),
    SMALLINT(0x13, "Short", 2),
    TINYINT(0x14, "Byte", 1),
    DURATION(0x15, "Duration", 0);

    /** Turning a number into digits takes quadratic time. */
    static final int MAX_NUMBER_BYTES = 8192;

    private static final long NANOS_PER_DAY = 86_400_000_000_000L;

    private final int protocolId;
    private final String className;
    private final int width;

    NativeType(int protocolId, String className, int width) {
        this.protocolId = protocolId;
        this.className = className + "Type";
        this.width = width;
    }

    /** The type with this lower-case name, if there is one. */
    public static Optional<NativeType> named(String name) {
        String canonical = name.equals("varchar") ? "text" : name;
        return Arrays.stream(values())
                .filter(type -> type.toString().equals(canonical))
                .findFirst();
    }

    public int protocolId() {
        return protocolId;
    }

    /** The simple name of Cassandra's class for this type, by which the protocol names custom types. */
    public String className() {
        return className;
    }

    /** The length of every value, or zero where it varies. */
    public int width() {
        return width;
    }

    public boolean isText() {
        return this == TEXT || this == ASCII;
    }

    /** Whether no bytes at all is an ordinary value rather than Cassandra's odd "empty" one. */
    public boolean hasEmptyValue() {
        return isText() || this == BLOB;
    }

    public boolean isNumber() {
        return switch (this) {
            case TINYINT, SMALLINT, INT, BIGINT, COUNTER, VARINT, FLOAT, DOUBLE, DECIMAL -> true;
            default -> false;
        };
    }

    @Override
    public Value validate(Value value) {
        if (value.isPresent() && !isValid(value)) {
            throw invalid("These " + value.length() + " bytes are not a valid " + this + " value");
        }
        return value;
    }

    private boolean isValid(Value value) {
        int length = value.length();
        return switch (this) {
            case BLOB -> true;
            case ASCII -> CharMatcher.ascii().matchesAllOf(value.asText());
            case TEXT -> Utf8.isWellFormed(value.bytes());
            case VARINT -> length <= MAX_NUMBER_BYTES;
            case DECIMAL -> length == 0 || (length > 4 && length <= MAX_NUMBER_BYTES);
            case INET -> length == 0 || length == 4 || length == 16;
            case TINYINT, SMALLINT, DATE -> length == width;
            case TIME -> length == width && value.asLong() >= 0 && value.asLong() < NANOS_PER_DAY;
            case TIMEUUID -> length == 0 || (length == width && value.asUuid().version() == 1);
            case DURATION -> CqlDuration.isValid(value);
            case BIGINT, BOOLEAN, COUNTER, DOUBLE, FLOAT, INT, TIMESTAMP, UUID -> length == 0 || length == width;
        };
    }

    @Override
    public boolean accepts(CqlType other) {
        return other == this
                || switch (this) {
                    case BLOB -> !other.isMultiCell();
                    case TEXT -> other == ASCII;
                    case UUID -> other == TIMEUUID;
                    case VARINT -> other == INT || BIGINT.accepts(other);
                    case BIGINT -> other == TIMESTAMP;
                    case TIMESTAMP, TIME -> other == BIGINT;
                    case DATE -> other == INT;
                    default -> false;
                };
    }

    @Override
    public int compare(Value left, Value right) {
        return hasEmptyValue() ? left.compareTo(right) : CqlType.super.compare(left, right);
    }

    @Override
    public String toString() {
        return Ascii.toLowerCase(name());
    }
}
