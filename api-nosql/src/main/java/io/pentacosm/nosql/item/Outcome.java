package io.pentacosm.nosql.item;

import io.pentacosm.core.item.Item;
import io.pentacosm.nosql.mapping.ItemView;
import io.pentacosm.nosql.protocol.Header;
import io.pentacosm.nosql.protocol.Response;
import io.pentacosm.nosql.protocol.Status;
import org.jspecify.annotations.Nullable;

/**
 * What a step that succeeded has to tell.
 *
 * @param item null after a delete
 */
public record Outcome(Status status, @Nullable Item item) {
    /** The reply. A minimal one has the etag but not the item. */
    public Response toResponse(ItemView view, boolean minimal) {
        if (item == null) {
            return Response.empty(status);
        }
        boolean bodiless = minimal || status == Status.NOT_MODIFIED;
        Response response = bodiless ? Response.empty(status) : new Response(status, view.json(item));
        return response.with(Header.ETAG, ItemView.etag(item));
    }
}
