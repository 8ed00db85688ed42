package io.pentacosm.core.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pentacosm.core.catalog.Extensions;
import io.pentacosm.core.catalog.IndexState;
import io.pentacosm.core.catalog.PathRule;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.mapping.JsonView;
import io.pentacosm.core.value.BsonCursor;
import io.pentacosm.core.value.ByteBuilder;
import io.pentacosm.core.value.FieldPath;
import io.pentacosm.core.value.OrderedEncoding;
import io.pentacosm.core.value.TermType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.bson.BsonInt64;
import org.bson.BsonType;

/**
 * An index of many paths. A term is the path's 64-bit hash and a value; a document or an array is indexed by its type
 * alone, and an array's elements count as values of its own path.
 */
public final class PathIndex extends Index {
    private static final long ROOT = 0xcbf29ce484222325L;
    private static final long FNV_PRIME = 0x100000001b3L;
    private static final long MODIFIED_SLOT = 0;

    private final List<PathRule> rules;
    private final boolean everything;
    private final Predicate<Item> filter;

    PathIndex(IndexState state, Extensions extensions) {
        super(state);
        rules = state.definition().paths();
        everything = rules.contains(PathRule.EVERYTHING) && rules.stream().allMatch(PathRule::included);
        filter = extensions.filter(state.definition().filter());
    }

    public boolean covers(FieldPath path) {
        return switch (path.source()) {
            case ID -> false;
            case MODIFIED -> true;
            case BODY -> !path.names().isEmpty() && (everything || PathRule.includes(rules, path.names()));
        };
    }

    public static long slotOf(FieldPath path) {
        long slot = path.equals(FieldPath.MODIFIED) ? MODIFIED_SLOT : ROOT;
        for (String name : path.names()) {
            byte[] ended = (name + '\0').getBytes(UTF_8);
            slot = childSlot(slot, ended, 0, ended.length);
        }
        return slot;
    }

    /** What all terms of the slot start with. */
    public byte[] prefix(long slot) {
        return startTerm(slot).toArray();
    }

    @Override
    public Terms terms(Item stored) {
        if (stored.key().hidden() || !filter.test(stored)) {
            return Terms.NONE;
        }
        Walk walk = new Walk();
        ByteBuilder modified = startTerm(MODIFIED_SLOT);
        OrderedEncoding.write(new BsonInt64(stored.modifiedSeconds()), modified);
        walk.add(MODIFIED_SLOT, modified, TermType.NUMBER, false);
        walk.document(new BsonCursor(stored.plainBody()), ROOT, false);
        return new Terms(walk.terms, walk.metArray ? distinct(walk.census) : walk.census);
    }

    private ByteBuilder startTerm(long slot) {
        return new ByteBuilder().put(prefix()).putUnsigned(slot, Long.BYTES);
    }

    /** FNV-1a, continued over a name and its ending zero. */
    private static long childSlot(long parent, byte[] bytes, int from, int to) {
        long slot = parent;
        for (int i = from; i < to; i++) {
            slot = (slot ^ (bytes[i] & 0xFF)) * FNV_PRIME;
        }
        return slot;
    }

    private final class Walk {
        final List<byte[]> terms = new ArrayList<>();
        final List<byte[]> census = new ArrayList<>();
        final List<String> path = new ArrayList<>();
        boolean metArray;

        void document(BsonCursor field, long parent, boolean inArray) {
            while (field.next()) {
                long slot = childSlot(parent, field.bytes(), field.fieldStart() + 1, field.valueStart());
                if (everything) {
                    value(field, slot, true, inArray);
                } else {
                    path.add(field.name());
                    value(field, slot, PathRule.includes(rules, path), inArray);
                    path.remove(path.size() - 1);
                }
            }
        }

        private void value(BsonCursor field, long slot, boolean included, boolean inArray) {
            TermType type = TermType.of(field.type());
            if (included) {
                add(slot, term(field, slot, type), type, inArray);
                if (type != TermType.OBJECT
                        && type != TermType.ARRAY
                        && !JsonView.isNative(field.type())
                        && !JsonView.isOwnView(field.value())) {
                    census.add(censusKey(slot, RESPELLED));
                }
            }
            if (type == TermType.OBJECT) {
                document(field.children(), slot, inArray);
            } else if (type == TermType.ARRAY) {
                metArray = true;
                for (BsonCursor element = field.children(); element.next(); ) {
                    value(element, slot, included, true);
                }
            }
        }

        private ByteBuilder term(BsonCursor field, long slot, TermType type) {
            ByteBuilder term = startTerm(slot);
            if (field.type() == BsonType.STRING) {
                int length = Math.min(field.fieldEnd() - field.valueStart() - 5, MAX_TERM_BYTES);
                term.put(type.tag())
                        .putEscaped(field.bytes(), field.valueStart() + 4, length)
                        .putTerminated(new byte[0]);
            } else if (type == TermType.OBJECT || type == TermType.ARRAY) {
                term.put(type.tag());
            } else {
                OrderedEncoding.write(field.value(), term);
            }
            return term;
        }

        void add(long slot, ByteBuilder term, TermType type, boolean inArray) {
            census.add(censusKey(slot, type.tag()));
            if (inArray) {
                census.add(censusKey(slot, MULTIPLE));
            }
            if (term.length() > MAX_TERM_BYTES) {
                census.add(censusKey(slot, CUT));
            }
            terms.add(term.truncate(MAX_TERM_BYTES).toArray());
        }
    }
}
