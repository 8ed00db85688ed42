package io.pentacosm.mongo.expression.date;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import java.time.DayOfWeek;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The English names of days and months, and the usual abbreviations of time zones. */
public final class DateNames {
    private static final Map<String, Integer> ZONE_MINUTES = zoneMinutes();

    private DateNames() {}

    public static @Nullable DayOfWeek weekday(String name) {
        return Stream.of(DayOfWeek.values())
                .filter(day -> abbreviates(name, day))
                .findFirst()
                .orElse(null);
    }

    /** Whether the text is the name or its first three letters, in any case. */
    static boolean abbreviates(String text, Enum<?> name) {
        return Ascii.equalsIgnoreCase(text, name.name())
                || Ascii.equalsIgnoreCase(text, name.name().substring(0, 3));
    }

    static @Nullable Zone abbreviatedZone(String name) {
        Integer minutes = ZONE_MINUTES.get(Ascii.toUpperCase(name));
        return minutes == null ? null : Zone.ofMinutes(minutes);
    }

    private static Map<String, Integer> zoneMinutes() {
        Map<String, Integer> minutes = new HashMap<>(Map.of("NST", -210, "NDT", -150, "ACST", 570, "ACDT", 630));
        List<String> byHour = List.of(
                "Y",
                "X SST",
                "W HST",
                "V AKST HDT",
                "U PST AKDT",
                "T MST PDT",
                "S CST MDT",
                "R EST CDT",
                "Q AST EDT",
                "P ADT",
                "O",
                "N",
                "Z UTC UCT GMT WET",
                "A CET MET BST WEST WAT",
                "B EET CEST MEST SAST CAT IST",
                "C EEST MSK EAT IDT",
                "D",
                "E PKT",
                "F",
                "G WIB",
                "H HKT AWST",
                "I JST KST",
                "K AEST",
                "L AEDT",
                "M NZST",
                "NZDT");
        for (int i = 0; i < byHour.size(); i++) {
            for (String name : Splitter.on(' ').split(byHour.get(i))) {
                minutes.put(name, (i - 12) * 60);
            }
        }
        return Map.copyOf(minutes);
    }
}
