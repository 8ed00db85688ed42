package io.pentacosm.nosql.batch;

import io.pentacosm.nosql.hybridrow.Layout;
import io.pentacosm.nosql.protocol.Response;
import io.pentacosm.nosql.protocol.Status;
import java.util.List;

/** An encoding of batches. A reply has the format of its request. */
interface BatchFormat {
    static BatchFormat of(byte[] request) {
        return request.length > 0 && request[0] == Layout.VERSION ? new HybridRowFormat() : new JsonFormat();
    }

    List<BatchOperation> read(byte[] request);

    Response write(Status status, List<BatchResult> results);
}
