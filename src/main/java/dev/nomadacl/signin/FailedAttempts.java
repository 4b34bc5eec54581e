package dev.nomadacl.signin;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;

/** Counts wrong tokens by address, in windows of a minute that start at the first failure. */
final class FailedAttempts {
    static final int LIMIT = 20;
    static final Duration WINDOW = Duration.ofMinutes(1);

    private final Cache<String, AtomicInteger> failures =
            Caffeine.newBuilder().expireAfterWrite(WINDOW).maximumSize(100_000).build();

    void add(String address) {
        failures.get(address, first -> new AtomicInteger()).incrementAndGet();
    }

    boolean tooMany(String address) {
        AtomicInteger count = failures.getIfPresent(address);
        return count != null && count.get() >= LIMIT;
    }
}
