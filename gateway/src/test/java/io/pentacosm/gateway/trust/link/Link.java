package io.pentacosm.gateway.trust.link;

import com.google.common.base.Splitter;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.server.Endpoints;
import io.pentacosm.gateway.support.Wire;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.util.List;
import java.util.Map;

/**
 * One socket to one API. Unlike an official client it never retries, so a history shows just what the server did, and
 * it will send anything. A broken connection is an {@link UncheckedIOException}.
 *
 * <p>It works on a container of {@value #DATABASE} keyed by {@code /pk}, whose items have the text field {@code v}.
 * An item's partition key is its id up to the first hyphen.
 */
public abstract class Link implements AutoCloseable {
    public static final String DATABASE = "trust";
    private static final int PATIENCE_MILLIS = 60_000;

    /** Sets an item's value if it is the expected one. */
    public record Swap(String id, String expected, String value) {}

    final Endpoints endpoints;
    final String container;
    final DataInputStream in;
    private final Socket socket;

    Link(Api api, Endpoints endpoints, String container) {
        this.endpoints = endpoints;
        this.container = container;
        try {
            socket = Wire.plain(endpoints.port(api));
            socket.setTcpNoDelay(true);
            socket.setSoTimeout(PATIENCE_MILLIS);
            in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A link that has not logged in. Those of HTTP sign each request with the endpoints' key all the same. */
    public static Link connect(Api api, Endpoints endpoints, String container) {
        return switch (api) {
            case NOSQL -> new NoSqlLink(endpoints, container);
            case MONGO -> new MongoLink(endpoints, container);
            case CASSANDRA -> new CassandraLink(endpoints, container);
            case GREMLIN -> new GremlinLink(endpoints, container);
            case TABLE -> new TableLink(endpoints, container);
        };
    }

    public static Link open(Api api, Endpoints endpoints, String container) {
        Link link = connect(api, endpoints, container);
        link.logIn().done();
        return link;
    }

    public static String partitionOf(String id) {
        return Splitter.on('-').splitToList(id).get(0);
    }

    public abstract Reply logIn();

    /** A request in the API's language: SQL, a MongoDB command in JSON, CQL, a Gremlin script or an OData filter. */
    public abstract byte[] query(String text);

    /** The request that reads an item's value. */
    public abstract byte[] reading(String id);

    /** The request that sets the value of an item that exists, whatever it was. */
    public abstract byte[] writing(String id, String value);

    /** The request that deletes an item. */
    public abstract byte[] deleting(String id);

    /** Creates all of the items, which share a partition, or none. */
    public abstract void insert(Map<String, String> values);

    /** Makes all of the swaps, which share a partition, or none. */
    public abstract boolean swap(List<Swap> swaps);

    abstract String valueIn(Reply read);

    abstract Reply nextReply() throws IOException;

    public final String read(String id) {
        return valueIn(call(reading(id)).done());
    }

    public final void write(String id, String value) {
        call(writing(id, value)).done();
    }

    public final Reply call(byte[] request) {
        send(request);
        return receive();
    }

    public final void send(byte[] bytes) {
        try {
            socket.getOutputStream().write(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public final Reply receive() {
        try {
            return nextReply();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public final int localPort() {
        return socket.getLocalPort();
    }

    final byte[] take(int count) throws IOException {
        byte[] bytes = new byte[count];
        in.readFully(bytes);
        return bytes;
    }

    @Override
    public final void close() {
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
