package dev.nomadacl.change;

import dev.nomadacl.nomad.NomadException;
import dev.nomadacl.nomad.NomadSettings;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.Disposable;
import reactor.core.Disposables;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import reactor.util.context.Context;

/**
 * Paces all bulk calls to Nomad, first come first served. It leaves part of the pool to pages, narrows when Nomad is
 * slow or busy, and trickles one call at a time through an outage.
 */
@Component
public final class Throttle {
    private static final Duration SLOW = Duration.ofSeconds(2);
    private static final int FAILURES_BEFORE_PAUSE = 5;
    private static final long FIRST_PAUSE_MILLIS = 50;
    private static final long LONGEST_PAUSE_MILLIS = 2_000;
    private static final double WIDENING = 0.25;

    private static final int WIDTH_WHILE_GIVING_WAY = 2;
    private static final Duration LONGEST_GIVING_WAY = Duration.ofMillis(250);

    private record Waiter(boolean alone, Runnable start) {}

    private final int widest;
    private final Queue<Waiter> waiting = new ArrayDeque<>();
    private final AtomicInteger admissions = new AtomicInteger();
    private final Set<Object> givenWay = new HashSet<>();
    private double width;
    private int inFlight;
    private int failuresInARow;
    private boolean closed;
    private boolean paused;
    private @Nullable String lastFailure;

    Throttle(NomadSettings settings) {
        this.widest = settings.maxConnections() * 5 / 6 - 1;
        this.width = widest;
    }

    /** The call is made when there is room. Once made it is never cancelled, so that its outcome is always seen. */
    public <T> Mono<T> shared(Supplier<Mono<T>> call) {
        return enqueue(false, call);
    }

    /** As {@link #shared}, at a moment when no other call is in flight. */
    public <T> Mono<T> alone(Supplier<Mono<T>> call) {
        return enqueue(true, call);
    }

    /** Leaves the processors to something else until that is disposed of, or for a moment at most. */
    public Disposable giveWay() {
        Object claim = new Object();
        synchronized (this) {
            if (waiting.isEmpty()) {
                return Disposables.disposed();
            }
            givenWay.add(claim);
        }
        return Mono.delay(LONGEST_GIVING_WAY)
                .doFinally(signal -> {
                    synchronized (this) {
                        givenWay.remove(claim);
                    }
                    admit();
                })
                .subscribe();
    }

    /** What Nomad last said, if it has been failing for long enough that work is all but stopped. */
    public synchronized @Nullable String pausedBy() {
        return failuresInARow >= FAILURES_BEFORE_PAUSE ? lastFailure : null;
    }

    private <T> Mono<T> enqueue(boolean alone, Supplier<Mono<T>> call) {
        return Mono.create(sink -> {
            Runnable start = () -> {
                long began = System.nanoTime();
                Mono.defer(call)
                        .doOnNext(
                                reply -> answered(alone ? Duration.ZERO : Duration.ofNanos(System.nanoTime() - began)))
                        .doOnError(NomadException.class, this::failed)
                        .doFinally(signal -> release())
                        .subscribe(sink::success, sink::error, sink::success, Context.of(sink.contextView()));
            };
            synchronized (this) {
                waiting.add(new Waiter(alone, start));
            }
            admit();
        });
    }

    /** One thread at a time runs the loop, so that calls which end at once do not nest. */
    private void admit() {
        if (admissions.getAndIncrement() > 0) {
            return;
        }
        do {
            for (Waiter next = next(); next != null; next = next()) {
                next.start().run();
            }
        } while (admissions.decrementAndGet() > 0);
    }

    private synchronized @Nullable Waiter next() {
        Waiter first = waiting.peek();
        if (first == null || closed || paused || inFlight >= (first.alone() ? 1 : room())) {
            return null;
        }
        inFlight++;
        closed = first.alone();
        return waiting.remove();
    }

    private int room() {
        return (int) (givenWay.isEmpty() ? width : Math.min(width, WIDTH_WHILE_GIVING_WAY));
    }

    private void release() {
        synchronized (this) {
            inFlight--;
            closed = false;
        }
        admit();
    }

    private synchronized void answered(Duration took) {
        failuresInARow = 0;
        width = took.compareTo(SLOW) > 0 ? Math.max(1, width * 0.9) : Math.min(widest, width + WIDENING);
    }

    private synchronized void failed(NomadException failure) {
        if (!failure.isPassing() && !failure.mayHaveApplied()) {
            failuresInARow = 0;
            return;
        }
        lastFailure = failure.getMessage();
        width = Math.max(1, width * 0.7);
        if (++failuresInARow >= FAILURES_BEFORE_PAUSE && !paused) {
            paused = true;
            width = 1;
            long millis = FIRST_PAUSE_MILLIS << Math.min(failuresInARow - FAILURES_BEFORE_PAUSE, 10);
            Schedulers.parallel()
                    .schedule(this::unpause, Math.min(millis, LONGEST_PAUSE_MILLIS), TimeUnit.MILLISECONDS);
        }
    }

    private void unpause() {
        synchronized (this) {
            paused = false;
        }
        admit();
    }
}
