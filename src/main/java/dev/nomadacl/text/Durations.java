package dev.nomadacl.text;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads durations as Nomad's CLI, ISO 8601, spreadsheets and people write them, and writes them back. */
public final class Durations {
    private static final int LONGEST_TEXT = 200;
    private static final Pattern SPACES = Pattern.compile("[\\h\\v]+");
    private static final Pattern TERM =
            Pattern.compile("(\\d+\\.?\\d*|\\.\\d+) ?(\\p{L}*)(?:,? (?:and )?(?=.)|,(?=.))?");
    private static final Pattern DECIMAL_COMMA = Pattern.compile("\\d,\\d");
    private static final Pattern CLOCK = Pattern.compile("(\\d+):([0-5]\\d)(?::([0-5]\\d(?:\\.\\d+)?))?");
    private static final Pattern ISO = Pattern.compile(
            "p(?!$)(?:#y)?(?:#m)?(?:#w)?(?:#d)?(?:t(?!$)(?:#h)?(?:#m)?(?:#s)?)?".replace("#", "(\\d+(?:[.,]\\d+)?)"));
    private static final List<String> ISO_UNITS = List.of("year", "month", "w", "d", "h", "m", "s");
    private static final Pattern CALENDAR_UNIT = Pattern.compile("(?:mo|mon|mth|month|y|yr|year)s?");

    private Durations() {}

    /**
     * Reads a duration that is zero or more and fits Nomad's 64 bits of nanoseconds.
     *
     * @throws IllegalArgumentException with a sentence for the user, which never repeats the text
     */
    public static Duration parse(String text) {
        String typed = SPACES.matcher(text).replaceAll(" ").strip().toLowerCase(Locale.ROOT);
        if (typed.length() > LONGEST_TEXT) {
            throw unreadable();
        }
        boolean minus = typed.startsWith("-");
        BigInteger nanos = nanos(minus || typed.startsWith("+") ? typed.substring(1) : typed);
        if (minus && nanos.signum() > 0) {
            throw new IllegalArgumentException("A duration cannot be negative.");
        }
        if (nanos.bitLength() >= Long.SIZE) {
            throw new IllegalArgumentException("This duration is too long: Nomad counts up to about 292 years.");
        }
        return Duration.ofNanos(nanos.longValue());
    }

    /** Such as {@code 1h30m} or {@code 7d}, which {@link #parse} reads back exactly. */
    public static String compact(Duration duration) {
        Duration size = duration.abs();
        DurationUnit largest = DurationUnit.DAY.suits(size) ? DurationUnit.DAY : DurationUnit.HOUR;
        return write(duration, largest, "", (count, unit) -> count + unit.symbol());
    }

    /** Such as {@code 90 minutes}, {@code 24 hours} or {@code 7 days}. */
    public static String words(Duration duration) {
        return write(
                duration,
                DurationUnit.largestFor(duration.abs()),
                " ",
                (count, unit) -> count + " " + unit.word() + (count == 1 ? "" : "s"));
    }

    private static String write(
            Duration duration, DurationUnit largest, String gap, BiFunction<Long, DurationUnit, String> term) {
        List<String> terms = new ArrayList<>();
        Duration rest = duration.abs();
        for (DurationUnit unit : largest.andSmaller()) {
            long count = rest.dividedBy(unit.length());
            if (count > 0) {
                terms.add(term.apply(count, unit));
                rest = rest.minus(unit.length().multipliedBy(count));
            }
        }
        String sign = duration.isNegative() ? "-" : "";
        return terms.isEmpty() ? term.apply(0L, DurationUnit.SECOND) : sign + String.join(gap, terms);
    }

    private static BigInteger nanos(String text) {
        Matcher clock = CLOCK.matcher(text);
        if (clock.matches()) {
            return clock(clock);
        }
        Matcher iso = ISO.matcher(text);
        if (iso.matches()) {
            return iso(iso);
        }
        if (DECIMAL_COMMA.matcher(text).find()) {
            throw new IllegalArgumentException("A comma in a number is ambiguous: write it like 1.5h or 1500s.");
        }
        return text.equals("0") ? BigInteger.ZERO : terms(text);
    }

    private static BigInteger clock(Matcher clock) {
        if (clock.group(3) == null) {
            throw new IllegalArgumentException(
                    "This could be hours and minutes, or minutes and seconds: write it like 1h30m or 1:30:00.");
        }
        return term(clock.group(1), "h").add(term(clock.group(2), "m")).add(term(clock.group(3), "s"));
    }

    private static BigInteger iso(Matcher iso) {
        BigInteger sum = BigInteger.ZERO;
        for (int i = 0; i < ISO_UNITS.size(); i++) {
            String number = iso.group(i + 1);
            // Some libraries write every field, as in P0Y0M1DT0H0M0S.
            if (number != null && !number.equals("0")) {
                sum = sum.add(term(number.replace(',', '.'), ISO_UNITS.get(i)));
            }
        }
        return sum;
    }

    private static BigInteger terms(String text) {
        List<MatchResult> terms = new ArrayList<>();
        Matcher term = TERM.matcher(text);
        do {
            if (!term.lookingAt()) {
                throw unreadable();
            }
            terms.add(term.toMatchResult());
        } while (term.region(term.end(), text.length()).regionStart() < text.length());
        return terms.stream().map(each -> term(each.group(1), each.group(2))).reduce(BigInteger.ZERO, BigInteger::add);
    }

    private static BigInteger term(String number, String unit) {
        if (unit.isEmpty()) {
            throw new IllegalArgumentException("A number needs a unit, as in 90s, 30m, 8h or 7d.");
        }
        if (CALENDAR_UNIT.matcher(unit).matches()) {
            throw new IllegalArgumentException("Months and years vary in length: use days, as in 30d or 365d.");
        }
        Duration length =
                DurationUnit.spelt(unit).orElseThrow(Durations::unreadable).length();
        return new BigDecimal(number)
                .multiply(BigDecimal.valueOf(length.toNanos()))
                .toBigInteger();
    }

    private static IllegalArgumentException unreadable() {
        return new IllegalArgumentException("This is not a duration: write it like 90m, 1h30m, 8 hours or 7d.");
    }
}
