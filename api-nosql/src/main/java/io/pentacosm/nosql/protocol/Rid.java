package io.pentacosm.nosql.protocol;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Base64;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A resource id: the numbers of a resource and its ancestors, as base64 with {@code -} for {@code /}.
 *
 * <p>Clients take rids apart. They tell a container from a user by one bit and the children of a container by a
 * nibble, and they order items by the little-endian number, so the layout is part of the protocol.
 */
public final class Rid {
    private static final Pattern DATABASE = Pattern.compile("[A-Za-z0-9+-]{6}==");
    private static final int OFFER_BYTES = 3;
    private static final int DATABASE_BYTES = 4;
    private static final int CONTAINER_BYTES = 8;
    private static final int CHILD_BYTES = 16;
    private static final int KIND_SHIFT = 60;

    private final byte[] bytes;

    private Rid(byte[] bytes) {
        this.bytes = bytes;
    }

    /** The rid of a database, whose number is positive. */
    public static Rid database(int number) {
        return new Rid(ByteBuffer.allocate(DATABASE_BYTES).putInt(number).array());
    }

    /** The rid of an offer, whose number fits three bytes. */
    public static Rid offer(int number) {
        return new Rid(new byte[] {(byte) (number >> 16), (byte) (number >> 8), (byte) number});
    }

    public static Rid of(byte[] bytes) {
        return new Rid(bytes.clone());
    }

    /** Null unless the text is base64. */
    public static @Nullable Rid parse(String text) {
        try {
            return new Rid(Base64.getDecoder().decode(text.replace('-', '/')));
        } catch (IllegalArgumentException notBase64) {
            return null;
        }
    }

    /** The {@link #number} of the rid that the text spells, or zero if it spells none. */
    public static long numberOf(String text) {
        Rid rid = parse(text);
        return rid == null ? 0 : rid.number();
    }

    /** Whether clients take this text for a database's rid, and not for its name. */
    public static boolean looksLikeDatabase(String text) {
        return text.length() == 8 && DATABASE.matcher(text).matches();
    }

    /** The rid of a resource directly below this one. */
    public Rid child(ResourceType type, long number) {
        if (bytes.length == DATABASE_BYTES) {
            int marked = type == ResourceType.CONTAINER ? (int) number | Integer.MIN_VALUE : (int) number;
            return new Rid(ByteBuffer.allocate(CONTAINER_BYTES)
                    .put(bytes)
                    .putInt(marked)
                    .array());
        }
        return new Rid(ByteBuffer.allocate(CHILD_BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(bytes)
                .putLong(number | (kind(type) << KIND_SHIFT))
                .array());
    }

    private static long kind(ResourceType type) {
        return switch (type) {
            case KEY_RANGE -> 5;
            case FUNCTION -> 6;
            case TRIGGER -> 7;
            case PROCEDURE -> 8;
            default -> 0;
        };
    }

    /** The resource's own number, or zero, which no resource has, if the rid has no known length. */
    public long number() {
        ByteBuffer buffer = ByteBuffer.wrap(bytes);
        return switch (bytes.length) {
            case OFFER_BYTES -> (Short.toUnsignedLong(buffer.getShort()) << 8) | Byte.toUnsignedLong(buffer.get());
            case DATABASE_BYTES -> buffer.getInt();
            case CONTAINER_BYTES -> buffer.getInt(DATABASE_BYTES) & Integer.MAX_VALUE;
            case CHILD_BYTES ->
                buffer.order(ByteOrder.LITTLE_ENDIAN).getLong(CONTAINER_BYTES) & ((1L << KIND_SHIFT) - 1);
            default -> 0;
        };
    }

    /** How many resources the rid names, from the database down. */
    public int depth() {
        return bytes.length <= DATABASE_BYTES ? 1 : bytes.length <= CONTAINER_BYTES ? 2 : 3;
    }

    /** The rid of the ancestor at a depth: 1 is the database, 2 the container or user. */
    public Rid ancestor(int depth) {
        return depth >= depth() ? this : new Rid(Arrays.copyOf(bytes, depth * DATABASE_BYTES));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Rid rid && Arrays.equals(bytes, rid.bytes);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bytes);
    }

    @Override
    public String toString() {
        return Base64.getEncoder().encodeToString(bytes).replace('/', '-');
    }
}
