package io.pentacosm.nosql.protocol;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;

/**
 * The address of one resource, or of the list of all resources of one kind in a parent.
 *
 * @param names the ids or rids along the way, from the database down; a list has only its ancestors'
 * @param byRid whether the names are rids
 */
public record ResourcePath(ResourceType type, List<String> names, boolean byRid) {
    private static final CharMatcher SLASH = CharMatcher.is('/');
    private static final Splitter SEGMENTS = Splitter.on(SLASH);
    private static final List<String> PARTITION_DELETE = List.of("operations", "partitionkeydelete");

    public ResourcePath {
        names = List.copyOf(names);
        if (names.size() > type.depth() || names.size() < type.depth() - 1) {
            throw NoSqlException.badRequest("The request does not name its resource's parents.");
        }
    }

    /** Parses a link such as {@code dbs/shop/colls/orders}, whose names are not escaped. */
    public static ResourcePath parse(String link) {
        return parse(link, UnaryOperator.identity());
    }

    /** Parses a path whose names go through {@code unescape} once it is split. */
    public static ResourcePath parse(String path, UnaryOperator<String> unescape) {
        String trimmed = SLASH.trimFrom(path);
        List<String> segments = trimmed.isEmpty() ? List.of() : SEGMENTS.splitToList(trimmed);
        List<String> names = new ArrayList<>(3);
        ResourceType type = ResourceType.ACCOUNT;
        for (int at = 0; at < segments.size(); at += 2) {
            if (type == ResourceType.CONTAINER
                    && segments.subList(at, segments.size()).equals(PARTITION_DELETE)) {
                type = ResourceType.PARTITION;
                break;
            }
            ResourceType child = type.child(segments.get(at));
            if (child == null || child == ResourceType.PARTITION) {
                throw NoSqlException.badRequest("Request url is invalid.");
            }
            type = child;
            if (at + 1 < segments.size()) {
                names.add(unescape.apply(segments.get(at + 1)));
            }
        }
        boolean byRid = !names.isEmpty() && (type == ResourceType.OFFER || Rid.looksLikeDatabase(names.get(0)));
        return new ResourcePath(type, names, byRid);
    }

    /** The path that a rid spells out: of a resource of this kind, or of the list of them if it is the parent's. */
    public static ResourcePath of(ResourceType type, Rid rid) {
        List<String> names = new ArrayList<>(3);
        for (int depth = 1; depth <= Math.min(rid.depth(), type.depth()); depth++) {
            names.add(rid.ancestor(depth).toString());
        }
        return new ResourcePath(type, names, true);
    }

    public boolean isList() {
        return names.size() < type.depth();
    }

    /** The id or rid of the resource of this kind on the path. */
    public String name(ResourceType of) {
        return names.get(of.depth() - 1);
    }

    /** The path of the resource that holds this resource or list. */
    public ResourcePath parent() {
        return new ResourcePath(type.parent(), names.subList(0, type.parent().depth()), byRid);
    }

    /** The link of the resource, or of a list's parent, without outer slashes. */
    public String link() {
        if (names.isEmpty()) {
            return "";
        }
        if (isList()) {
            return parent().link();
        }
        String own = type.segment() + "/" + name(type);
        return type.depth() == 1 ? own : parent().link() + "/" + own;
    }

    /** The link as a signature covers it. */
    public String signedLink() {
        return byRid ? names.get(names.size() - 1).toLowerCase(Locale.ROOT) : link();
    }
}
