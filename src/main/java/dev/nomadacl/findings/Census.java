package dev.nomadacl.findings;

import dev.nomadacl.grants.Rulebook;
import dev.nomadacl.nomad.Token;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;

/** Counts tokens as they go by. */
final class Census {
    private static final int DAYS = 30;
    private static final long SECONDS_A_DAY = Duration.ofDays(1).toSeconds();

    private final Instant now;
    private final Instant tomorrow;
    private final long today;
    private final int[] expiries = new int[DAYS];
    private int tokens;
    private int management;
    private int withinADay;
    private int never;

    Census(Instant now) {
        this.now = now;
        this.tomorrow = now.plusSeconds(SECONDS_A_DAY);
        this.today = now.getEpochSecond() / SECONDS_A_DAY;
    }

    void add(Token token) {
        tokens++;
        management += token.management() ? 1 : 0;
        Instant expiry = token.expiresAt();
        if (expiry == null) {
            never++;
        } else if (expiry.isAfter(now)) {
            withinADay += expiry.isBefore(tomorrow) ? 1 : 0;
            long day = expiry.getEpochSecond() / SECONDS_A_DAY - today;
            if (day < DAYS) {
                expiries[(int) day]++;
            }
        }
    }

    Overview.Counts counts(Rulebook book) {
        return new Overview.Counts(
                tokens,
                management,
                withinADay,
                never,
                book.policies().size(),
                book.roles().size());
    }

    List<Overview.Day> expiries() {
        return IntStream.range(0, DAYS)
                .mapToObj(day -> new Overview.Day(LocalDate.ofEpochDay(today + day), expiries[day]))
                .toList();
    }
}
