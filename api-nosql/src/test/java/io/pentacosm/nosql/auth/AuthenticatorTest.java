package io.pentacosm.nosql.auth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.pentacosm.core.host.Access;
import io.pentacosm.core.host.AccountKey;
import io.pentacosm.core.host.AccountKeys;
import io.pentacosm.nosql.protocol.Header;
import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.protocol.Operation;
import io.pentacosm.nosql.protocol.RequestHead;
import io.pentacosm.nosql.protocol.ResourcePath;
import io.pentacosm.nosql.protocol.ResourceType;
import io.pentacosm.nosql.protocol.Rid;
import io.pentacosm.nosql.protocol.Status;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AuthenticatorTest {
    // The worked example of the REST reference's page on access control.
    private static final String KEY =
            "dsZQi3KtZmCv1ljt3VNWNm7sQUF1y5rJfC6kv5JiwvW0EndXdDku/dkKBp8/ufDToSxLzR4y+O/0H/t4bQtVNw==";
    private static final String SIGNATURE =
            "type%3dmaster%26ver%3d1.0%26sig%3dc09PEVJrgp2uQRkr934kFbTqhByc7TVr3OHyqlu%2bc%2bc%3d";
    private static final String DATE = "Thu, 27 Apr 2017 00:51:12 GMT";
    private static final Instant NOW = Instant.parse("2017-04-27T00:51:12Z");

    private static final String READ_ONLY_KEY = "cmVhZCBvbmx5";
    private static final AccountKeys KEYS = new AccountKeys(
            List.of(new AccountKey(KEY, Access.READ_WRITE), new AccountKey(READ_ONLY_KEY, Access.READ_ONLY)));
    private static final ResourceToken TOKEN = new ResourceToken(
            "ann",
            "own",
            Rid.database(1).child(ResourceType.USER, 2).child(ResourceType.PERMISSION, 3),
            NOW.plusSeconds(600));

    @Test
    void aSignatureHoldsForItsRequestAndForFifteenMinutes() {
        assertThat(authenticate(Operation.READ, "dbs/ToDoList", SIGNATURE, 900)).isNotNull();
        assertRefused(Status.FORBIDDEN, () -> authenticate(Operation.READ, "dbs/ToDoList", SIGNATURE, 901));
        assertRefused(Status.UNAUTHORIZED, () -> authenticate(Operation.DELETE, "dbs/ToDoList", SIGNATURE, 0));
        assertRefused(Status.UNAUTHORIZED, () -> authenticate(Operation.READ, "dbs/todolist", SIGNATURE, 0));
    }

    @Test
    void aResourceTokenExpires() {
        assertThat(authenticate(Operation.READ, "", TOKEN.signedWith(KEYS), 600))
                .isEqualTo(TOKEN);
        assertRefused(Status.FORBIDDEN, () -> authenticate(Operation.READ, "", TOKEN.signedWith(KEYS), 601));
    }

    @Test
    void theReadOnlyKeyCannotSignAResourceToken() {
        String forged = TOKEN.signedWith(AccountKeys.of(READ_ONLY_KEY));
        assertRefused(Status.UNAUTHORIZED, () -> authenticate(Operation.READ, "", forged, 0));
    }

    private static Credential authenticate(Operation operation, String link, String authorization, int secondsLater) {
        Map<Header, String> headers = Map.of(Header.AUTHORIZATION, authorization, Header.DATE, DATE);
        return new Authenticator(KEYS, Clock.fixed(NOW.plusSeconds(secondsLater), ZoneOffset.UTC))
                .authenticate(new RequestHead(operation, ResourcePath.parse(link), headers::get));
    }

    private static void assertRefused(Status status, Runnable request) {
        assertThatExceptionOfType(NoSqlException.class)
                .isThrownBy(request::run)
                .extracting(NoSqlException::status)
                .isEqualTo(status);
    }
}
