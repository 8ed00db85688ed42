package io.pentacosm.nosql.sql.syntax;

import com.google.common.primitives.Longs;
import io.pentacosm.nosql.sql.value.Values;
import org.bson.BsonValue;

/** Reads the text of number and string tokens. */
final class Literals {
    private Literals() {}

    static BsonValue number(String text) {
        boolean hexadecimal = text.startsWith("0x") || text.startsWith("0X");
        Long integer = hexadecimal ? Longs.tryParse(text.substring(2), 16) : Longs.tryParse(text);
        if (integer != null) {
            return Values.of((long) integer);
        }
        return Values.of(Double.parseDouble(hexadecimal ? text + "p0" : text));
    }

    /** The lexer has checked the quotes and every escape. */
    static String string(String quoted) {
        StringBuilder text = new StringBuilder(quoted.length());
        for (int at = 1; at < quoted.length() - 1; at++) {
            char next = quoted.charAt(at);
            if (next != '\\') {
                text.append(next);
            } else if (quoted.charAt(++at) == 'u') {
                text.append((char) Integer.parseInt(quoted, at + 1, at + 5, 16));
                at += 4;
            } else {
                text.append(unescape(quoted.charAt(at)));
            }
        }
        return text.toString();
    }

    private static char unescape(char escaped) {
        return switch (escaped) {
            case 'b' -> '\b';
            case 'f' -> '\f';
            case 'n' -> '\n';
            case 'r' -> '\r';
            case 't' -> '\t';
            default -> escaped;
        };
    }
}
