package io.pentacosm.nosql.auth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.pentacosm.core.host.Access;
import io.pentacosm.core.host.AccountKeys;
import io.pentacosm.nosql.protocol.Header;
import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.protocol.RequestHead;
import io.pentacosm.nosql.protocol.ResourceType;
import io.pentacosm.nosql.protocol.Status;
import io.vertx.core.Future;
import java.net.URLDecoder;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks a request's {@code authorization} header, before its body is read. It never blocks. */
public final class Authenticator {
    private static final Pattern FORM = Pattern.compile("type=(\\w++)&ver=[\\d.]++&sig=(.++)");
    private static final Duration MAX_CLOCK_SKEW = Duration.ofMinutes(15);
    private static final Credential ACCOUNT_KEY = call -> Future.succeededFuture();

    private record SignedDate(String text, Instant time) {}

    private final AccountKeys keys;
    private final Clock clock;

    /** All requests of one second carry the same date, and parsing it costs as much as the signature. */
    private volatile @Nullable SignedDate lastDate;

    public Authenticator(AccountKeys keys, Clock clock) {
        this.keys = keys;
        this.clock = clock;
    }

    public Credential authenticate(RequestHead head) {
        String header = head.header(Header.AUTHORIZATION);
        if (header == null) {
            throw unauthorized("Required Header authorization is missing.");
        }
        Matcher form = FORM.matcher(decoded(header));
        if (!form.matches()) {
            throw malformed();
        }
        return switch (form.group(1)) {
            case "master" -> byAccountKey(head, form.group(2));
            case "resource" -> ResourceToken.verify(form.group(2), keys, clock.instant());
            default -> throw unauthorized("Not supported: authorization of the type " + form.group(1) + ".");
        };
    }

    private Credential byAccountKey(RequestHead head, String signature) {
        ResourceType type = head.path().type();
        String payload = payload(head, type);
        Access access = keys.bySignature(payload, signature);
        if (access == null && type == ResourceType.PARTITION) {
            // The Java and JavaScript SDKs sign the deletion of a partition as a request to its container.
            access = keys.bySignature(payload(head, ResourceType.CONTAINER), signature);
        }
        if (access == null) {
            throw unauthorized("The input authorization token can't serve the request. The wrong key is being used or"
                    + " the expected payload is not built as per the protocol. Server used the following payload to"
                    + " sign: '" + payload + "'");
        }
        checkDate(head);
        // Reading a permission yields a token, which could allow more than the key does.
        if (access == Access.READ_ONLY && (head.operation().writes() || type == ResourceType.PERMISSION)) {
            throw unauthorized("The input authorization token can't serve the request. The key is read-only.");
        }
        return ACCOUNT_KEY;
    }

    private static String payload(RequestHead head, ResourceType type) {
        String date = lowerCase(head, Header.DATE);
        String fallbackDate = date.isEmpty() ? lowerCase(head, Header.HTTP_DATE) : "";
        return head.operation().verb() + "\n" + type.segment() + "\n"
                + head.path().signedLink() + "\n" + date + "\n" + fallbackDate + "\n";
    }

    private void checkDate(RequestHead head) {
        String text = requireNonNullElse(head.header(Header.DATE), lowerCase(head, Header.HTTP_DATE));
        SignedDate date = lastDate;
        if (date == null || !date.text().equals(text)) {
            try {
                date = new SignedDate(text, DateTimeFormatter.RFC_1123_DATE_TIME.parse(text, Instant::from));
            } catch (DateTimeParseException e) {
                throw unauthorized("The header x-ms-date must hold a date in the format of RFC 1123.");
            }
            lastDate = date;
        }
        Instant now = clock.instant();
        if (date.time().isBefore(now.minus(MAX_CLOCK_SKEW)) || date.time().isAfter(now.plus(MAX_CLOCK_SKEW))) {
            throw new NoSqlException(
                    Status.FORBIDDEN,
                    "The authorization token is not valid at the current time. It was signed at " + date.time()
                            + ", and the server's time is " + now + ".");
        }
    }

    private static String lowerCase(RequestHead head, Header header) {
        return requireNonNullElse(head.header(header), "").toLowerCase(Locale.ROOT);
    }

    /** A plus is a character of base64 here, never a space. */
    private static String decoded(String header) {
        try {
            return URLDecoder.decode(header.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException e) {
            throw malformed();
        }
    }

    private static NoSqlException malformed() {
        return unauthorized("Authorization header doesn't conform to the required format.");
    }

    static NoSqlException unauthorized(String message) {
        return new NoSqlException(Status.UNAUTHORIZED, message);
    }
}
