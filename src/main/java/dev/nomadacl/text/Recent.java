package dev.nomadacl.text;

import java.time.Duration;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The newest entries, each for a while. When it is full the oldest make room. A full Caffeine cache turns the newest
 * away instead, as nobody has asked for them yet, and here those are the ones that matter.
 */
public final class Recent<K, V> {
    private static final int SWEEPS_PER_LIFETIME = 100;

    private record Stamped<V>(V value, long nanos) {}

    private final Map<K, Stamped<V>> oldestFirst = new LinkedHashMap<>();
    private final int most;
    private final long lifetime;
    private boolean sweepDue;

    public Recent(int most, Duration lifetime) {
        this.most = most;
        this.lifetime = lifetime.toNanos();
    }

    public synchronized void put(K key, V value) {
        oldestFirst.remove(key);
        oldestFirst.put(key, new Stamped<>(value, System.nanoTime()));
        if (oldestFirst.size() > most) {
            oldestFirst.remove(oldestFirst.keySet().iterator().next());
        }
        sweepLater();
    }

    public synchronized @Nullable V get(K key) {
        Stamped<V> entry = oldestFirst.get(key);
        return entry == null || isOver(entry) ? null : entry.value();
    }

    synchronized int size() {
        return oldestFirst.size();
    }

    /** What is over leaves the memory even if nothing asks for it again, since it may be a secret. */
    private void sweepLater() {
        if (!sweepDue && !oldestFirst.isEmpty()) {
            sweepDue = true;
            CompletableFuture.delayedExecutor(lifetime / SWEEPS_PER_LIFETIME, TimeUnit.NANOSECONDS, Runnable::run)
                    .execute(this::sweep);
        }
    }

    private synchronized void sweep() {
        Iterator<Stamped<V>> entries = oldestFirst.values().iterator();
        while (entries.hasNext() && isOver(entries.next())) {
            entries.remove();
        }
        sweepDue = false;
        sweepLater();
    }

    private boolean isOver(Stamped<V> entry) {
        return System.nanoTime() - entry.nanos() >= lifetime;
    }
}
