package io.pentacosm.cassandra.type;

import com.google.common.base.Splitter;
import java.util.Set;
import java.util.regex.Pattern;

/** Spells names and strings so that CQL reads them back unchanged. */
public final class Names {
    private static final Pattern PLAIN = Pattern.compile("[a-z][a-z0-9_]*");
    private static final Set<String> RESERVED = Set.copyOf(Splitter.on(' ')
            .splitToList("add allow alter and apply asc authorize batch begin by columnfamily create delete desc"
                    + " describe drop entries execute false from full grant if in index infinity insert into is"
                    + " keyspace limit materialized modify nan norecursive not null of on or order primary rename"
                    + " revoke schema select set table to token true truncate unlogged update use using view where"
                    + " with"));

    private Names() {}

    /** Whether the lower-case word is a name only in quotes. */
    public static boolean isReserved(String word) {
        return RESERVED.contains(word);
    }

    public static String quote(String name) {
        return PLAIN.matcher(name).matches() && !isReserved(name) ? name : '"' + name.replace("\"", "\"\"") + '"';
    }

    public static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
