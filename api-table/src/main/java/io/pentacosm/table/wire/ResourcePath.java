package io.pentacosm.table.wire;

import com.google.common.base.CharMatcher;
import com.google.common.net.PercentEscaper;
import io.pentacosm.core.value.Text;
import io.pentacosm.table.edm.Entity;
import io.pentacosm.table.edm.EntityKey;
import java.util.HashMap;
import java.util.Map;

/** Reads and writes the paths of resources. Keys may hold commas, brackets and quotes, so this scans. */
public final class ResourcePath {
    private static final PercentEscaper ESCAPER = new PercentEscaper("-_.~!$&*+,;=:@'", false);

    private final String text;
    private int position;

    private ResourcePath(String text) {
        this.text = text;
    }

    /** Reads {@code [/database]/resource}. */
    public static Resource parse(String rawPath) {
        String path = CharMatcher.is('/').trimFrom(rawPath);
        int slash = path.indexOf('/');
        int key = path.indexOf("Key=");
        if (slash < 0 || (key >= 0 && key < slash)) {
            return new ResourcePath(decode(path)).resourceIn(Resource.DEFAULT_DATABASE);
        }
        String resource = CharMatcher.is('/').trimLeadingFrom(path.substring(slash));
        return new ResourcePath(decode(resource)).resourceIn(decode(path.substring(0, slash)));
    }

    /** The URL below which a database's tables are found, with its closing slash. */
    static String endpoint(String origin, String database) {
        return database.equals(Resource.DEFAULT_DATABASE) ? origin + "/" : origin + "/" + escape(database) + "/";
    }

    static String ofTable(String table) {
        return "Tables(" + quote(table) + ")";
    }

    static String ofEntity(String table, EntityKey key) {
        return escape(table) + "(PartitionKey=" + quote(key.partitionKey()) + ",RowKey=" + quote(key.rowKey()) + ")";
    }

    static String escape(String text) {
        return ESCAPER.escape(text);
    }

    private static String quote(String text) {
        return "'" + escape(text.replace("'", "''")) + "'";
    }

    private static String decode(String raw) {
        try {
            return Text.percentDecoded(raw);
        } catch (IllegalArgumentException malformed) {
            throw invalid();
        }
    }

    private Resource resourceIn(String database) {
        int bracket = text.indexOf('(');
        position = bracket < 0 ? text.length() : bracket;
        String name = text.substring(0, position);
        if (name.isEmpty() || name.contains("/")) {
            throw invalid();
        }
        boolean whole = bracket < 0 || text.substring(bracket).equals("()");
        if (name.equals("$batch") && whole) {
            return new Resource.Batch(database);
        }
        if (name.equals("Tables")) {
            return whole ? new Resource.Tables(database) : new Resource.Table(database, tableName());
        }
        return whole ? new Resource.Entities(database, name) : new Resource.OneEntity(database, name, entityKey());
    }

    /** The name runs to the last quote, since the Python SDK does not double those within it. */
    private String tableName() {
        expect("(");
        skip("TableName=");
        expect("'");
        int start = position;
        position = Math.max(start, text.lastIndexOf('\''));
        String name = text.substring(start, position).replace("''", "'");
        expect("'");
        expectEnd();
        return name;
    }

    private EntityKey entityKey() {
        Map<String, String> keys = new HashMap<>();
        expect("(");
        namedKey(keys);
        expect(",");
        namedKey(keys);
        expectEnd();
        String partitionKey = keys.get(Entity.PARTITION_KEY);
        String rowKey = keys.get(Entity.ROW_KEY);
        if (partitionKey == null || rowKey == null) {
            throw invalid();
        }
        return new EntityKey(partitionKey, rowKey);
    }

    private void namedKey(Map<String, String> keys) {
        String name = skip(Entity.PARTITION_KEY) ? Entity.PARTITION_KEY : expect(Entity.ROW_KEY);
        expect("=");
        keys.put(name, quoted());
    }

    private String quoted() {
        expect("'");
        int start = position;
        while (true) {
            int quote = text.indexOf('\'', position);
            if (quote < 0) {
                throw invalid();
            }
            position = quote + 1;
            if (!text.startsWith("'", position)) {
                return text.substring(start, quote).replace("''", "'");
            }
            position++;
        }
    }

    private boolean skip(String token) {
        while (text.startsWith(" ", position)) {
            position++;
        }
        boolean found = text.startsWith(token, position);
        if (found) {
            position += token.length();
        }
        return found;
    }

    private String expect(String token) {
        if (!skip(token)) {
            throw invalid();
        }
        return token;
    }

    private void expectEnd() {
        expect(")");
        if (position < text.length()) {
            throw invalid();
        }
    }

    private static TableException invalid() {
        return ErrorCode.INVALID_URI.because("The requested URI does not represent any resource on the server.");
    }
}
