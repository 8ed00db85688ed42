package io.pentacosm.core.mapping;

import io.pentacosm.core.error.CoreException;
import java.util.HexFormat;
import java.util.function.IntPredicate;

/**
 * A one-to-one spelling of any text without certain characters: {@code a/b} becomes {@code a~x2Fb}. Tildes are doubled
 * only just before such a character or what looks like its code, so nearly all text is left as it is.
 */
public final class Escapes {
    /** For an id that is one segment of a URL. It also spells the empty text, as {@code ~x}. */
    public static final Escapes URL_SEGMENT = new Escapes(c -> c == '/' || c == '\\' || c == '?' || c == '#', false);

    private static final String EMPTY = "x";
    private static final int CODE_LENGTH = 3;
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private final IntPredicate forbidden;
    private final boolean emptyAllowed;

    /** The forbidden characters must lie below U+0100, and be neither letters, digits nor the tilde. */
    public Escapes(IntPredicate forbidden, boolean emptyAllowed) {
        this.forbidden = forbidden;
        this.emptyAllowed = emptyAllowed;
    }

    public String escape(String text) {
        if (!emptyAllowed && (text.isEmpty() || spellsEmpty(text))) {
            return text.isEmpty() ? "~" + EMPTY : "~" + text;
        }
        if (isUntouched(text)) {
            return text;
        }
        StringBuilder out = new StringBuilder();
        int tildes = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (forbidden.test(c)) {
                out.append("~".repeat(tildes + 1)).append('x').append(HEX.toHexDigits((byte) c));
            } else {
                out.append(isCodeAt(text, i) ? "~".repeat(tildes) : "").append(c);
            }
            tildes = c == '~' ? tildes + 1 : 0;
        }
        return out.toString();
    }

    /** The inverse of {@link #escape}. Refuses a spelling that holds a forbidden character. */
    public String unescape(String spelled) {
        if (!emptyAllowed && spelled.isEmpty()) {
            throw CoreException.invalid("The id is empty.");
        }
        if (!emptyAllowed && spellsEmpty(spelled)) {
            return spelled.length() == 2 ? "" : spelled.substring(1);
        }
        if (isUntouched(spelled)) {
            return spelled;
        }
        StringBuilder out = new StringBuilder();
        int tildes = 0;
        int i = 0;
        while (i < spelled.length()) {
            char c = spelled.charAt(i);
            if (forbidden.test(c)) {
                throw CoreException.invalid("The key '%s' holds the character U+%04X, which is not allowed there."
                        .formatted(spelled, (int) c));
            }
            boolean code = isCodeAt(spelled, i);
            if (code) {
                out.setLength(out.length() - (tildes + 1) / 2);
            }
            if (code && tildes % 2 == 1) {
                out.append((char) HexFormat.fromHexDigits(spelled, i + 1, i + CODE_LENGTH));
                i += CODE_LENGTH;
            } else {
                out.append(c);
                i++;
            }
            tildes = c == '~' ? tildes + 1 : 0;
        }
        return out.toString();
    }

    private boolean isUntouched(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) == '~' || forbidden.test(text.charAt(i))) {
                return false;
            }
        }
        return true;
    }

    private static boolean spellsEmpty(String text) {
        return text.startsWith("~") && ReservedNames.withoutTildes(text).equals(EMPTY);
    }

    private boolean isCodeAt(String text, int at) {
        return text.charAt(at) == 'x'
                && at + CODE_LENGTH <= text.length()
                && isUpperHex(text.charAt(at + 1))
                && isUpperHex(text.charAt(at + 2))
                && forbidden.test(HexFormat.fromHexDigits(text, at + 1, at + CODE_LENGTH));
    }

    private static boolean isUpperHex(char c) {
        return (c >= '0' && c <= '9') || (c >= 'A' && c <= 'F');
    }
}
