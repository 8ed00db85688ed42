package io.pentacosm.table.operations;

import io.pentacosm.table.wire.ErrorCode;
import io.pentacosm.table.wire.TableException;
import io.pentacosm.table.wire.TableRequest;
import io.pentacosm.table.wire.TableResponse;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** Where the next page starts. A token goes out in a header and comes back as a query parameter of the same name. */
final class Continuations {
    /** Also keeps a token from being empty, which SDKs take for the end. */
    private static final String VERSION = "1!";

    private Continuations() {}

    static TableResponse put(TableResponse response, String name, byte[] position) {
        return response.with(
                "x-ms-continuation-" + name,
                VERSION + Base64.getUrlEncoder().withoutPadding().encodeToString(position));
    }

    static byte @Nullable [] get(TableRequest request, String name) {
        String token = request.parameter(name);
        if (token == null || token.isEmpty()) {
            return null;
        }
        if (!token.startsWith(VERSION)) {
            throw invalid(name);
        }
        try {
            return Base64.getUrlDecoder().decode(token.substring(VERSION.length()));
        } catch (IllegalArgumentException malformed) {
            throw invalid(name);
        }
    }

    private static TableException invalid(String name) {
        return ErrorCode.INVALID_INPUT.because(name + " is not a continuation token of this server.");
    }
}
