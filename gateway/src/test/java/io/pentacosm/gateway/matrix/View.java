package io.pentacosm.gateway.matrix;

import java.util.List;
import java.util.Optional;

/** One container through one API. A write that the server turns down as invalid throws {@link Refusal}. */
public interface View extends AutoCloseable {
    /** The least document that fits this container, with the given letters and digits in every part of its key. */
    Document plain(String key);

    /** Writes a new item. The document may have been generated for another container. */
    void insert(Document document);

    /** A point read. */
    Optional<Document> read(List<Object> address);

    /** Every item, fetched in small pages. */
    List<Document> scan();

    /** The items whose top-level field equals the value, or nothing if the API has no such filter for them. */
    Optional<List<Document>> filter(String field, Object value);

    /** Writes back every field of a document that this view gave, changed or not, as a replace does. */
    void writeBack(Document document);

    void delete(List<Object> address);

    @Override
    default void close() {}
}
