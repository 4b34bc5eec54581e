package dev.nomadacl.signin;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.web.ErrorResponseException;

/** Counts attempts by whoever makes them, in windows of a minute that start at the first. */
final class Attempts {
    static final int LIMIT = 20;
    static final Duration WINDOW = Duration.ofMinutes(1);

    private final Cache<String, AtomicInteger> counts =
            Caffeine.newBuilder().expireAfterWrite(WINDOW).maximumSize(100_000).build();

    void add(String who) {
        counts.get(who, first -> new AtomicInteger()).incrementAndGet();
    }

    /** Takes back one that turned out well. */
    void forgive(String who) {
        AtomicInteger count = counts.getIfPresent(who);
        if (count != null) {
            count.updateAndGet(so -> Math.max(0, so - 1));
        }
    }

    static ErrorResponseException refusal(String why) {
        ErrorResponseException refusal = new ErrorResponseException(HttpStatus.TOO_MANY_REQUESTS);
        refusal.setDetail(why + " Try again in a minute.");
        refusal.getHeaders().set(HttpHeaders.RETRY_AFTER, String.valueOf(WINDOW.toSeconds()));
        return refusal;
    }

    boolean tooMany(String who) {
        AtomicInteger count = counts.getIfPresent(who);
        return count != null && count.get() >= LIMIT;
    }
}
