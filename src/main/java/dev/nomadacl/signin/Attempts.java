package dev.nomadacl.signin;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;

/** Counts attempts by whoever makes them, in windows of a minute that start at the first. */
final class Attempts {
    static final int LIMIT = 20;
    static final Duration WINDOW = Duration.ofMinutes(1);

    private final Cache<String, AtomicInteger> counts =
            Caffeine.newBuilder().expireAfterWrite(WINDOW).maximumSize(100_000).build();

    void add(String who) {
        counts.get(who, first -> new AtomicInteger()).incrementAndGet();
    }

    boolean tooMany(String who) {
        AtomicInteger count = counts.getIfPresent(who);
        return count != null && count.get() >= LIMIT;
    }
}
