package dev.nomadacl.web;

import static java.util.Objects.requireNonNullElse;

import dev.nomadacl.text.Durations;
import dev.nomadacl.text.Words;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * The value of a time qualifier: a distance from now ({@code <24h}), a date or time in UTC with or without a comparison
 * ({@code >=2027-01-31}), or two of those around {@code ..}.
 *
 * @param to exclusive
 */
public record TimeRange(Instant from, Instant to) {
    private static final Instant EARLIEST = Instant.parse("0001-01-01T00:00:00Z");
    private static final Instant LATEST = Instant.parse("9999-01-01T00:00:00Z");
    private static final Pattern COMPARISON = Pattern.compile("([<>]=?)?(.*)", Pattern.DOTALL);

    /** For times behind us: {@code <24h} is the last 24 hours. */
    public static TimeRange past(Query.Term term, Instant now) {
        return parse(
                term,
                (beyond, distance) -> beyond
                        ? new TimeRange(EARLIEST, now.minus(distance))
                        : new TimeRange(now.minus(distance), LATEST));
    }

    /** For times ahead: {@code <24h} is the next 24 hours. */
    public static TimeRange future(Query.Term term, Instant now) {
        return parse(
                term,
                (beyond, distance) ->
                        beyond ? new TimeRange(now.plus(distance), LATEST) : new TimeRange(now, now.plus(distance)));
    }

    public boolean contains(Instant time) {
        return !time.isBefore(from) && time.isBefore(to);
    }

    private static TimeRange parse(Query.Term term, BiFunction<Boolean, Duration, TimeRange> relative) {
        try {
            String[] ends = term.value().split("\\.\\.", 2);
            if (ends.length == 2) {
                return new TimeRange(moment(ends[0]).from, moment(ends[1]).to);
            }
            MatchResult parts =
                    COMPARISON.matcher(term.value()).results().findFirst().orElseThrow();
            String sign = requireNonNullElse(parts.group(1), "");
            return parts.group(2).matches("\\d{4}-.*")
                    ? compared(sign, moment(parts.group(2)))
                    : relative.apply(sign.startsWith(">"), Durations.parse(parts.group(2)));
        } catch (DateTimeException | IllegalArgumentException e) {
            String key = term.key();
            throw new BadInput(
                    "q",
                    Words.quote(term.value()) + " is not a time. Write " + key + ":<24h, " + key + ":>7d, " + key
                            + ":2027-01-31 or " + key + ":2027-01-01..2027-01-31.");
        }
    }

    private static TimeRange compared(String sign, TimeRange moment) {
        return switch (sign) {
            case "<" -> new TimeRange(EARLIEST, moment.from);
            case "<=" -> new TimeRange(EARLIEST, moment.to);
            case ">" -> new TimeRange(moment.to, LATEST);
            case ">=" -> new TimeRange(moment.from, LATEST);
            default -> moment;
        };
    }

    /** A date is its whole day, a time its minute or its second. */
    private static TimeRange moment(String typed) {
        String text = typed.toUpperCase(Locale.ROOT);
        if (!text.contains("T")) {
            Instant start = LocalDate.parse(text).atStartOfDay().toInstant(ZoneOffset.UTC);
            return new TimeRange(start, start.plus(Duration.ofDays(1)));
        }
        boolean hasOffset = text.matches(".*T.*[Z+-].*");
        Instant start = OffsetDateTime.parse(hasOffset ? text : text + "Z").toInstant();
        return new TimeRange(start, start.plusSeconds(text.matches(".*T\\d\\d:\\d\\d:.*") ? 1 : 60));
    }
}
