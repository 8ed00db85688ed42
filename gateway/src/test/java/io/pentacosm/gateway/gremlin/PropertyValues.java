package io.pentacosm.gateway.gremlin;

import com.google.common.net.InetAddresses;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** A value or more of every type that TinkerPop serializes. */
final class PropertyValues {
    private PropertyValues() {}

    static List<Object> ofEveryType() {
        return List.of(
                "text",
                true,
                'c',
                (byte) -3,
                (short) 300,
                1,
                1L,
                Long.MAX_VALUE,
                0.1f,
                1.0,
                -0.0,
                Double.NEGATIVE_INFINITY,
                BigInteger.ONE,
                BigInteger.TEN.pow(40).add(BigInteger.ONE),
                new BigDecimal("1.50"),
                new BigDecimal("0.1234567890123456789012345678901234567890"),
                UUID.fromString("123e4567-e89b-12d3-a456-426614174000"),
                ByteBuffer.wrap(new byte[] {1, 2, -1}),
                InetAddresses.forString("192.0.2.1"),
                Date.from(Instant.parse("2020-01-02T03:04:05.006Z")),
                Timestamp.from(Instant.parse("2020-01-02T03:04:05.006Z")),
                Instant.parse("1969-01-02T03:04:05.000000007Z"),
                OffsetDateTime.parse("2020-01-02T03:04:05Z"),
                OffsetDateTime.parse("2020-01-02T03:04:05.000000007+05:30"),
                ZonedDateTime.parse("2020-01-02T03:04:05-08:00"),
                LocalDate.of(2020, 2, 29),
                LocalTime.of(23, 59, 1),
                LocalDateTime.of(2020, 1, 2, 3, 4),
                OffsetTime.parse("03:04:05+01:00"),
                MonthDay.of(2, 29),
                Year.of(987),
                YearMonth.of(2020, 2),
                ZoneOffset.ofHours(-3),
                Duration.ofSeconds(90, 5),
                Period.of(1, 14, 3),
                List.of(),
                List.of(1, "two", List.of(3f)),
                List.of(Map.of("id", "x", "_value", 1)),
                Set.of(1L, "a"),
                Map.of("a", Map.of("b", Set.of((short) 1))),
                Map.of(1, "one"));
    }
}
