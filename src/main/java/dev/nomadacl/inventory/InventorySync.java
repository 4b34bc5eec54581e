package dev.nomadacl.inventory;

import static java.util.Objects.requireNonNullElse;

import dev.nomadacl.nomad.AclEvent;
import dev.nomadacl.nomad.AclObject;
import dev.nomadacl.nomad.Cluster;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.nomad.NomadReads;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;
import reactor.core.Disposable;
import reactor.core.Disposables;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;
import reactor.core.scheduler.Schedulers;
import reactor.util.retry.Retry;

/** Keeps the inventory live: a list, then the event stream, and a full comparison after any break or silence. */
@Component
public final class InventorySync {
    private static final Duration CHECK_EVERY = Duration.ofSeconds(5);
    private static final Duration EVENT_POLL = Duration.ofMillis(5);
    private static final int EVENT_POLLS = 200;

    private record Comparison(long index, Mono<Long> done) {}

    private final Map<Kind, Comparison> comparisons = new ConcurrentHashMap<>();
    private final NomadReads nomad;
    private final Inventory inventory;
    private final ApplicationEventPublisher events;
    private final Sinks.Empty<Void> loaded = Sinks.empty();
    private final Disposable.Swap following = Disposables.swap();
    private volatile Instant lastHeard = Instant.now();
    private volatile @Nullable String trouble;
    private volatile boolean wasLive;

    InventorySync(NomadReads nomad, Inventory inventory, ApplicationEventPublisher events) {
        this.nomad = nomad;
        this.inventory = inventory;
        this.events = events;
    }

    /** Completes when the first load is done. */
    public Mono<Void> start() {
        following.update(Flux.defer(this::follow)
                .doOnError(error -> trouble = requireNonNullElse(error.getMessage(), "The event stream broke."))
                .retryWhen(Retry.backoff(Long.MAX_VALUE, Duration.ofMillis(250))
                        .maxBackoff(Duration.ofSeconds(5))
                        .transientErrors(true))
                .subscribe());
        return loaded.asMono();
    }

    /** Opens the stream anew, if one is being followed. */
    public void reopen() {
        if (following.get() != null) {
            start().subscribe();
        }
    }

    /** A gap that is still open is published now, since the next start knows only when the console stopped. */
    public void stop() {
        following.dispose();
        String cause = trouble;
        if (cause != null && wasLive) {
            events.publishEvent(new Gap(lastHeard, Instant.now(), cause));
        }
    }

    /** Why the inventory is not live, or null if it is. */
    public @Nullable String trouble() {
        return trouble;
    }

    public Instant lastHeard() {
        return lastHeard;
    }

    /** Completes when the inventory shows every change of this kind that Nomad had made when it was called. */
    public Mono<Void> catchUp(Kind kind) {
        return Mono.defer(() -> inventory.cluster().has(kind) ? nomad.index(kind) : Mono.empty())
                .flatMap(index -> hasReached(kind, index)
                        .flatMap(reached -> reached && trouble == null ? Mono.empty() : compareOnce(kind, index)));
    }

    /** Without the stream every caller needs a list. Those who saw the same index share one. */
    private Mono<Void> compareOnce(Kind kind, long index) {
        return comparisons
                .compute(
                        kind,
                        (same, last) -> last != null && last.index() == index
                                ? last
                                : new Comparison(
                                        index,
                                        compare(kind)
                                                .cache(
                                                        listed -> CHECK_EVERY,
                                                        failure -> Duration.ZERO,
                                                        () -> Duration.ZERO)))
                .done()
                .then();
    }

    /** The cluster as it is now: a server may have been replaced by an older one. */
    public Mono<Cluster> cluster() {
        return nomad.cluster().doOnNext(inventory::describe);
    }

    /** The stream is opened before the lists are read, and its events wait meanwhile, so none falls in between. */
    private Flux<Long> follow() {
        return nomad.events()
                .onBackpressureBuffer()
                .switchOnFirst((first, stream) -> first.hasValue()
                        ? load().flatMapMany(listedAt ->
                                Flux.merge(stream.concatMap(line -> apply(line, listedAt)), checks()))
                        : stream.thenMany(Flux.<Long>empty()));
    }

    private Mono<Map<Kind, Long>> load() {
        return cluster()
                .flatMapIterable(Cluster::kinds)
                .concatMap(kind -> compare(kind).map(index -> Map.entry(kind, index)))
                .collectMap(Map.Entry::getKey, Map.Entry::getValue)
                .doOnNext(listedAt -> {
                    listedAt.forEach(
                            (kind, index) -> inventory.shelf(kind).seenIndex().set(index));
                    goLive();
                });
    }

    private void goLive() {
        String cause = trouble;
        if (cause != null && wasLive) {
            events.publishEvent(new Gap(lastHeard, Instant.now(), cause));
        }
        trouble = null;
        lastHeard = Instant.now();
        wasLive = true;
        loaded.tryEmitEmpty();
    }

    private Mono<Long> compare(Kind kind) {
        Shelf shelf = inventory.shelf(kind);
        return Mono.fromSupplier(shelf::now)
                .flatMap(askedAt -> nomad.objects(kind, shelf::get)
                        .publishOn(Schedulers.boundedElastic())
                        .map(listing -> {
                            shelf.compareWith(listing, askedAt);
                            return listing.index();
                        }));
    }

    private Mono<Long> apply(List<AclEvent> line, Map<Kind, Long> listedAt) {
        for (AclEvent event : line) {
            // The stream starts with a replay of events that the list already reflects.
            if (event.index() > listedAt.getOrDefault(event.kind(), 0L)) {
                AclObject now = event.now();
                if (now == null) {
                    inventory.remove(event.kind(), event.id(), event.index());
                } else {
                    inventory.put(now);
                }
            }
        }
        line.forEach(event -> inventory.shelf(event.kind()).seenIndex().accumulateAndGet(event.index(), Math::max));
        return Mono.empty();
    }

    /**
     * A stream can fall silent without closing, and its heartbeat is slow to show that. If Nomad's token index is still
     * ahead of the stream a whole interval later, the stream is dead.
     */
    private Flux<Long> checks() {
        AtomicLong streamedBefore = new AtomicLong(-1);
        AtomicLong seen = inventory.shelf(Kind.TOKEN).seenIndex();
        return Mono.defer(() -> {
                    Instant asked = Instant.now();
                    return nomad.index(Kind.TOKEN).delayElement(CHECK_EVERY).flatMap(index -> {
                        long streamed = seen.get();
                        if (streamed >= index) {
                            lastHeard = asked;
                        }
                        boolean stuck = streamedBefore.getAndSet(streamed) == streamed && streamed < index;
                        return stuck
                                ? Mono.error(new IllegalStateException("The event stream fell silent."))
                                : Mono.just(index);
                    });
                })
                .repeat();
    }

    private Mono<Boolean> hasReached(Kind kind, long index) {
        AtomicLong seen = inventory.shelf(kind).seenIndex();
        return Mono.fromSupplier(seen::get)
                .filter(streamed -> streamed >= index)
                .repeatWhenEmpty(
                        misses -> misses.take(trouble == null ? EVENT_POLLS : 0).delayElements(EVENT_POLL))
                .hasElement();
    }
}
