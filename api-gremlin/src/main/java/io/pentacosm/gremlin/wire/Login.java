package io.pentacosm.gremlin.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import io.pentacosm.core.host.Access;
import io.pentacosm.core.host.AccountKeys;
import io.pentacosm.gremlin.error.GremlinException;
import io.pentacosm.gremlin.error.Status;
import io.pentacosm.gremlin.run.Identity;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.tinkerpop.gremlin.util.Tokens;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;

/** SASL PLAIN. The user name picks the graph, and the password is an account key. */
final class Login {
    private static final Pattern USER = Pattern.compile("/?dbs/([^/]+)/colls/([^/]+)/?");

    private Login() {}

    static Identity check(RequestMessage request, AccountKeys keys) {
        Object mechanism = request.getArgs().get(Tokens.ARGS_SASL_MECHANISM);
        if (mechanism != null && !mechanism.equals("PLAIN")) {
            throw refusal("The only SASL mechanism is PLAIN.");
        }
        List<String> parts = parts(request);
        Access access = keys.byPassword(parts.get(2));
        if (access == null) {
            throw refusal("The input authorization token can't serve the request: the password is not an account key.");
        }
        Matcher user = USER.matcher(parts.get(1));
        if (!user.matches()) {
            throw refusal("The user name must have the form /dbs/DATABASE/colls/GRAPH.");
        }
        return new Identity(user.group(1), user.group(2), access);
    }

    /** The identity to act as, which is unused, then the user name and the password. */
    private static List<String> parts(RequestMessage request) {
        byte[] response;
        try {
            response =
                    Base64.getDecoder().decode(String.valueOf(request.getArgs().get(Tokens.ARGS_SASL)));
        } catch (IllegalArgumentException notBase64) {
            throw refusal("The SASL response is not base64.");
        }
        List<String> parts = Splitter.on('\0').limit(3).splitToList(new String(response, UTF_8));
        if (parts.size() != 3) {
            throw refusal("The SASL response must hold a user name and a password.");
        }
        return parts;
    }

    private static GremlinException refusal(String message) {
        return new GremlinException(Status.UNAUTHORIZED, message);
    }
}
