package dev.nomadacl.audit;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.nomadacl.store.Sql;
import dev.nomadacl.store.Store;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.roaringbitmap.RoaringBitmap;
import org.springframework.stereotype.Component;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;

/**
 * Finds events by term and by time. It follows the log from behind, so that writing an event updates no index: the
 * newest {@link Segment} is in memory, and each full one is stored once.
 */
@Component
final class EventIndex implements AutoCloseable {
    private static final int PAGE = 2_000;
    private static final int CACHED_BYTES = 8 << 20;
    private static final Duration CATCH_UP_EVERY = Duration.ofSeconds(5);

    private record Stored(long hash, int segments) {}

    private final Store store;
    private final Disposable timer;
    private final Cache<Instant, Long> moments =
            Caffeine.newBuilder().maximumSize(10_000).build();
    private final Cache<Stored, RoaringBitmap> stored = Caffeine.newBuilder()
            .maximumWeight(CACHED_BYTES)
            .weigher((Stored key, RoaringBitmap events) -> 300 + events.getSizeInBytes())
            .build();
    private final AtomicBoolean toBeLoaded = new AtomicBoolean(true);
    private volatile Segment open = new Segment(0);
    private CompletableFuture<?> catchingUp = CompletableFuture.completedFuture(0);

    EventIndex(Store store) {
        this.store = store;
        this.timer = Mono.delay(CATCH_UP_EVERY)
                // A standby could not store a segment, nor hear that the index was dropped.
                .filter(due -> store.takesWrites() && !store.isBusy())
                .flatMap(due -> catchUp().onErrorComplete())
                .repeat()
                .subscribe();
    }

    /** Takes in all that has been committed, one caller at a time, and gives the newest event's number. */
    Mono<Long> catchUp() {
        return Mono.fromFuture(this::queueCatchUp, true);
    }

    /** The caller may change the result. */
    RoaringBitmap find(Sql sql, String term) {
        Segment newest = open;
        long hash = Segment.hash(term);
        RoaringBitmap older = stored.get(new Stored(hash, newest.number()), key -> load(sql, key));
        return RoaringBitmap.or(older, newest.find(hash));
    }

    /** The first event at or after the time, or {@code newest + 1}. Time never runs backwards, so bisection finds it. */
    long firstFrom(Sql sql, Instant time, long newest) {
        Long cached = moments.getIfPresent(time);
        if (cached != null) {
            return Math.min(cached, newest + 1);
        }
        if (newest == 0 || EventTable.isBefore(sql, newest, time)) {
            return newest + 1;
        }
        long low = 1;
        long high = EventTable.isBefore(sql, low, time) ? newest : low;
        while (low < high) {
            long middle = (low + high) / 2;
            if (EventTable.isBefore(sql, middle, time)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        moments.put(time, low);
        return low;
    }

    /** For a log that has lost its tail, whose numbers will be given out again. */
    void forget(Sql sql) {
        sql.update("delete from audit_index");
        sql.afterCommit(() -> toBeLoaded.set(true));
    }

    private synchronized CompletableFuture<Long> queueCatchUp() {
        CompletableFuture<Long> next = catchingUp
                .handle((done, failure) -> true)
                .thenCompose(ready -> store.read(this::takePage)
                        .flatMap(step -> step)
                        .repeat()
                        .takeUntil(more -> !more)
                        .then(Mono.fromSupplier(() -> open.newest()))
                        .toFuture());
        catchingUp = next;
        return next;
    }

    /** Gives what is left to do for this page, which then says whether there may be another. */
    private Mono<Boolean> takePage(Sql sql) {
        if (toBeLoaded.get()) {
            open = new Segment(sql.list(
                            "select coalesce(max(segment) + 1, 0) from audit_index where bucket = 0",
                            (row, n) -> row.getInt(1))
                    .get(0));
            stored.invalidateAll();
            moments.invalidateAll();
            toBeLoaded.set(false);
        }
        Segment segment = open;
        List<AuditEvent> page = EventTable.after(sql, segment.newest(), EventTable.reach(sql), PAGE);
        List<AuditEvent> fitting = page.stream()
                .takeWhile(event -> Segment.numberOf(event.seq()) == segment.number())
                .toList();
        segment.add(fitting);
        return fitting.size() == page.size()
                ? Mono.just(page.size() == PAGE)
                : store.run(writing -> insert(writing, segment))
                        .doOnSuccess(done -> open = new Segment(
                                Segment.numberOf(page.get(fitting.size()).seq())))
                        .thenReturn(true);
    }

    private void insert(Sql sql, Segment full) {
        if (toBeLoaded.get()) {
            return;
        }
        List<Integer> buckets = IntStream.range(0, Segment.BUCKETS).boxed().toList();
        sql.updateEach(
                "delete from audit_index where bucket = ? and segment = ?",
                buckets,
                bucket -> Sql.values(bucket, full.number()));
        sql.updateEach(
                "insert into audit_index values (?, ?, ?)",
                buckets,
                bucket -> Sql.values(bucket, full.number(), full.bytes(bucket)));
    }

    private static RoaringBitmap load(Sql sql, Stored key) {
        RoaringBitmap found = new RoaringBitmap();
        sql.list(
                "select segment, runs from audit_index where bucket = ? and segment < ?",
                (row, number) -> {
                    Segment.collect(row.getInt(1), ByteBuffer.wrap(row.getBytes(2)), key.hash(), found);
                    return number;
                },
                Segment.bucketOf(key.hash()),
                key.segments());
        found.runOptimize();
        return found;
    }

    @Override
    public void close() {
        timer.dispose();
    }
}
