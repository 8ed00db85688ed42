package io.pentacosm.gateway.trust;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.pentacosm.core.Database;
import io.pentacosm.gateway.Pentacosm;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.trust.link.Link;
import io.pentacosm.gateway.trust.link.NoSqlLink;
import io.pentacosm.gateway.trust.link.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** Sends any bytes to a decoder of a running server, which must answer, and not with an internal error. */
public final class FuzzTarget implements AutoCloseable {
    private static final String CONTAINER = "fuzzed";
    private static final int INPUTS_PER_ACCOUNT = 500;
    private static final List<Decoder> DECODERS = List.of(Decoder.values());
    private static FuzzTarget ofJazzer;

    private final Pentacosm server = Pentacosm.inMemory().start();
    private final Map<Api, Link> links = new EnumMap<>(Api.class);
    private int inputs;

    /** Jazzer's entry. The first byte picks the decoder. */
    public static void fuzzerTestOneInput(byte[] data) {
        ofJazzer = ofJazzer == null ? new FuzzTarget() : ofJazzer;
        if (data.length > 0) {
            Decoder decoder = DECODERS.get(Byte.toUnsignedInt(data[0]) % DECODERS.size());
            ofJazzer.send(decoder, Arrays.copyOfRange(data, 1, data.length));
        }
    }

    /** Writes the seeds into a folder, as Jazzer's first corpus. */
    public static void main(String[] arguments) throws IOException {
        Path folder = Files.createDirectories(Path.of(arguments[0]));
        for (Decoder decoder : Decoder.values()) {
            for (byte[] seed : decoder.seeds()) {
                Files.write(
                        Files.createTempFile(folder, decoder.name(), ""),
                        Bytes.concat(new byte[] {(byte) DECODERS.indexOf(decoder)}, seed));
            }
        }
    }

    @CanIgnoreReturnValue
    Reply send(Decoder decoder, byte[] input) {
        if (inputs++ % INPUTS_PER_ACCOUNT == 0 || server.account().findContainer(Link.DATABASE, CONTAINER) == null) {
            reset();
        }
        Link link = links.computeIfAbsent(decoder.api(), api -> Link.open(api, server.endpoints(), CONTAINER));
        boolean reusable = false;
        try {
            Reply reply = link.call(decoder.request(link, input));
            reusable = reply.kind() != Reply.Kind.DENIED
                    && !"close".equals(reply.headers().get("connection"));
            assertThat(reply.kind()).isNotEqualTo(Reply.Kind.INTERNAL);
            assertThat(reply.text()).as("a step of a batch").doesNotContain("HTTP/1.1 500", "\"statusCode\":500");
            return reply;
        } catch (RuntimeException | AssertionError failure) {
            String shown = new String(input, UTF_8);
            throw new AssertionError(
                    decoder + " "
                            + (shown.matches("\\P{C}*")
                                    ? shown
                                    : "hex:" + HexFormat.of().formatHex(input)),
                    failure);
        } finally {
            if (!reusable) {
                links.remove(decoder.api()).close();
            }
        }
    }

    /** Inputs that succeed leave things behind. */
    void reset() {
        server.account().databases().forEach(Database::drop);
        NoSqlLink.createContainer(server.endpoints(), CONTAINER);
        Decoder.SEEDS.stream().filter(line -> line.key().startsWith("GIVEN_")).forEach(line -> {
            Api api = Api.valueOf(line.key().substring("GIVEN_".length()));
            try (Link link = Link.open(api, server.endpoints(), CONTAINER)) {
                link.call(link.query(line.text())).done();
            }
        });
    }

    @Override
    public void close() {
        links.values().forEach(Link::close);
        server.close();
    }
}
