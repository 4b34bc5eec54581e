package dev.nomadacl.web;

import dev.nomadacl.text.Durations;
import dev.nomadacl.text.Words;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** How values read in a page. Templates know it as {@code fmt}. */
public final class Format {
    private static final DateTimeFormatter EXACT = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss 'UTC'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);
    private static final int SHORT_ID = 8;

    public String number(long value) {
        return Words.number(value);
    }

    public String count(long value, String noun) {
        return Words.count(value, noun);
    }

    public String exact(Instant time) {
        return EXACT.format(time);
    }

    public String relative(Instant time) {
        Duration distance = Duration.between(Instant.now(), time);
        long seconds = distance.abs().toSeconds();
        if (seconds < 45) {
            return distance.isNegative() || seconds < 2 ? "just now" : "in under a minute";
        }
        String amount;
        if (seconds < 3_570) {
            amount = Math.round(seconds / 60.0) + " min";
        } else if (seconds < 48 * 3_600) {
            amount = Words.count(Math.round(seconds / 3_600.0), "hour");
        } else {
            amount = Words.count(Math.round(seconds / 86_400.0), "day");
        }
        return distance.isNegative() ? amount + " ago" : "in " + amount;
    }

    public boolean isPast(Instant time) {
        return time.isBefore(Instant.now());
    }

    public String duration(Duration duration) {
        return Durations.words(duration);
    }

    public String shortId(String id) {
        return id.substring(0, Math.min(SHORT_ID, id.length()));
    }

    /** A link to a list, searched for one qualifier. */
    public String search(String path, String key, String value) {
        return Requests.link(path, "q", Query.of(key, value));
    }
}
