package io.pentacosm.gateway.matrix;

import java.util.List;
import net.jqwik.api.Arbitrary;

/**
 * One API as its users meet it, through its official client. The matrix and the mapping laws are
 * written against this, once for all five.
 *
 * <p>Every container must hold the text fields {@value Document#TAG} and {@value Document#NOTE}. The tests add them to
 * each document, to recognise an item in any view and to have something to change.
 */
public interface ApiClient extends AutoCloseable {
    /** Where a container is. Names are lower-case letters and digits, but for the Table API's database. */
    record Place(String database, String container) {}

    /**
     * Names for the kinds of container that this API makes, such as a kind of key each. In the first, the plainest,
     * every part of the key takes text.
     */
    List<String> layouts();

    /** Creates a container as this API's users would, and its database if need be. */
    Place create(String name, String layout);

    /**
     * Documents that a container of this layout accepts and gives back unchanged: every type that the API has, edge
     * values, awkward keys, and awkward field names, among them those that the other APIs reserve. Two documents name
     * the same item only if their addresses are equal.
     */
    Arbitrary<Document> documents(String layout);

    /** This API's view of a container that any API made. It is opened after the first items are written. */
    View open(Place place);

    /** Whether the API promises to give fields back in the order they were written. */
    boolean keepsFieldOrder();

    /** Whether the API's own equality filter for {@code wanted} matches a field that shows as {@code shown}. */
    default boolean matches(Object shown, Object wanted) {
        return wanted.equals(shown);
    }

    @Override
    void close();
}
