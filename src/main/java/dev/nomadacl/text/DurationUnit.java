package dev.nomadacl.text;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The units of fixed length, largest first, with their spellings. */
enum DurationUnit {
    WEEK(ChronoUnit.WEEKS, "w", "wks?"),
    DAY(ChronoUnit.DAYS, "d", "dys?"),
    HOUR(ChronoUnit.HOURS, "h", "hrs?"),
    MINUTE(ChronoUnit.MINUTES, "m", "mins?"),
    SECOND(ChronoUnit.SECONDS, "s", "secs?"),
    MILLISECOND(ChronoUnit.MILLIS, "ms", "msecs?|millis"),
    // Go takes both the micro sign and the Greek letter.
    MICROSECOND(ChronoUnit.MICROS, "us", "[\u00b5\u03bc]s"),
    NANOSECOND(ChronoUnit.NANOS, "ns", "nanos");

    private final ChronoUnit unit;
    private final String symbol;
    private final Pattern spellings;

    DurationUnit(ChronoUnit unit, String symbol, String abbreviations) {
        this.unit = unit;
        this.symbol = symbol;
        this.spellings = Pattern.compile(symbol + "|" + abbreviations + "|" + word() + "s?");
    }

    static Optional<DurationUnit> spelt(String lowerCase) {
        return WEEK.andSmaller().stream()
                .filter(unit -> unit.spellings.matcher(lowerCase).matches())
                .findFirst();
    }

    static DurationUnit largestFor(Duration duration) {
        return DAY.andSmaller().stream()
                .filter(unit -> unit.suits(duration))
                .findFirst()
                .orElse(NANOSECOND);
    }

    /** Up to two of a unit read better in the next one: 90 minutes, 36 hours. Whole days do too: 24 hours. */
    boolean suits(Duration duration) {
        Duration two = length().multipliedBy(2);
        return duration.compareTo(two) > 0 || (this != DAY && (duration.equals(length()) || duration.equals(two)));
    }

    Set<DurationUnit> andSmaller() {
        return EnumSet.range(this, NANOSECOND);
    }

    Duration length() {
        return unit.getDuration();
    }

    String symbol() {
        return symbol;
    }

    String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
