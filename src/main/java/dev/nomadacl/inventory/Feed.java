package dev.nomadacl.inventory;

import static java.util.Objects.requireNonNullElse;

import dev.nomadacl.nomad.AclEvent;
import dev.nomadacl.nomad.AclObject;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.nomad.NomadException;
import dev.nomadacl.nomad.NomadReads;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import reactor.core.Disposable;
import reactor.core.Disposables;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;
import reactor.core.scheduler.Schedulers;
import reactor.util.retry.Retry;

/** Follows one region: a list, then the event stream, and a full comparison after any break or silence. */
final class Feed {
    private static final Duration CHECK_EVERY = Duration.ofSeconds(5);
    private static final Duration EVENT_POLL = Duration.ofMillis(5);
    private static final int EVENT_POLLS = 200;

    private record Comparison(long index, Mono<Long> done) {}

    private final String region;
    private final Mono<List<Kind>> kinds;
    private final NomadReads nomad;
    private final Inventory inventory;
    private final Consumer<Gap> gaps;
    private final Runnable onChange;
    private final Map<Kind, Comparison> comparisons = new ConcurrentHashMap<>();
    private final Sinks.Empty<Void> loaded = Sinks.empty();
    private final Sinks.Empty<Void> tried = Sinks.empty();
    private final Disposable.Swap following = Disposables.swap();
    private volatile Instant lastHeard = Instant.now();
    private volatile @Nullable String trouble;
    private volatile boolean wasLive;

    /** @param kinds those that this region has the originals of, asked for at each load */
    Feed(
            String region,
            Mono<List<Kind>> kinds,
            NomadReads nomad,
            Inventory inventory,
            Consumer<Gap> gaps,
            Runnable onChange) {
        this.onChange = onChange;
        this.region = region;
        this.kinds = kinds;
        this.nomad = nomad;
        this.inventory = inventory;
        this.gaps = gaps;
    }

    /** Ends any stream before it. */
    void open() {
        following.update(Flux.defer(this::follow)
                .doOnError(this::note)
                .retryWhen(Retry.backoff(Long.MAX_VALUE, Duration.ofMillis(250))
                        .maxBackoff(Duration.ofSeconds(5))
                        .transientErrors(true))
                .subscribe());
    }

    /** For a failure that the stream has not noticed yet. */
    void breakOff(NomadException failure) {
        note(failure);
        open();
    }

    /** A gap that is still open is published now, since the next start knows only when the console stopped. */
    void close() {
        following.dispose();
        publishGap();
    }

    Mono<Void> loaded() {
        return loaded.asMono();
    }

    /** Completes at the first load or the first failure. */
    Mono<Void> tried() {
        return tried.asMono();
    }

    @Nullable
    String trouble() {
        return trouble;
    }

    Instant lastHeard() {
        return lastHeard;
    }

    boolean isLive() {
        return wasLive && trouble == null;
    }

    @Nullable
    StaleRegion staleness() {
        return isLive()
                ? null
                : new StaleRegion(
                        region, wasLive ? lastHeard : null, requireNonNullElse(trouble, "It is being loaded."));
    }

    Mono<Void> catchUp(Kind kind) {
        return nomad.index(kind)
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

    /**
     * The stream is opened before the lists are read, and its events wait meanwhile, so none falls in between. Another
     * region is asked for its index first: that says why it refuses, where the stream would only stay silent.
     */
    private Flux<Long> follow() {
        return (isUsual() ? Mono.empty() : nomad.index(Kind.TOKEN))
                .thenMany(nomad.events())
                .onBackpressureBuffer()
                .switchOnFirst((first, stream) -> first.hasValue()
                        ? load().flatMapMany(listedAt ->
                                Flux.merge(stream.concatMap(line -> apply(line, listedAt)), checks()))
                        : stream.thenMany(Flux.<Long>empty()));
    }

    private Mono<Map<Kind, Long>> load() {
        return kinds.flatMapIterable(all -> all)
                .concatMap(kind -> compare(kind).map(index -> Map.entry(kind, index)))
                .collectMap(Map.Entry::getKey, Map.Entry::getValue)
                .doOnNext(listedAt -> {
                    listedAt.forEach((kind, index) -> shelf(kind).seenIndex().set(index));
                    goLive();
                });
    }

    private void note(Throwable error) {
        trouble = requireNonNullElse(error.getMessage(), "The event stream broke.");
        onChange.run();
        tried.tryEmitEmpty();
    }

    private void goLive() {
        publishGap();
        trouble = null;
        lastHeard = Instant.now();
        wasLive = true;
        onChange.run();
        loaded.tryEmitEmpty();
        tried.tryEmitEmpty();
    }

    /** The console does not serve before the usual and the authoritative region are loaded, so waiting for them is no gap. */
    boolean hasOpenGap() {
        return trouble != null && (wasLive || !(isUsual() || isAuthoritative()));
    }

    private void publishGap() {
        String cause = trouble;
        if (cause != null && hasOpenGap()) {
            gaps.accept(new Gap(lastHeard, Instant.now(), isUsual() ? cause : "Region " + region + ": " + cause));
        }
    }

    private Mono<Long> compare(Kind kind) {
        Shelf shelf = shelf(kind);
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
            if (event.index() > listedAt.getOrDefault(event.kind(), 0L) && !event.aboutCopy()) {
                AclObject now = event.now();
                if (now == null) {
                    shelf(event.kind()).remove(event.id(), event.index());
                } else {
                    shelf(event.kind()).put(now);
                }
            }
        }
        line.forEach(event -> shelf(event.kind()).seenIndex().accumulateAndGet(event.index(), Math::max));
        return Mono.empty();
    }

    /**
     * A stream can fall silent without closing, and its heartbeat is slow to show that. If Nomad's token index is still
     * ahead of the stream a whole interval later, the stream is dead.
     */
    private Flux<Long> checks() {
        AtomicLong streamedBefore = new AtomicLong(-1);
        AtomicLong seen = shelf(Kind.TOKEN).seenIndex();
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
        AtomicLong seen = shelf(kind).seenIndex();
        return Mono.fromSupplier(seen::get)
                .filter(streamed -> streamed >= index)
                .repeatWhenEmpty(
                        misses -> misses.take(trouble == null ? EVENT_POLLS : 0).delayElements(EVENT_POLL))
                .hasElement();
    }

    private Shelf shelf(Kind kind) {
        return kind == Kind.TOKEN ? inventory.tokenShelf(region) : inventory.shelf(kind);
    }

    private boolean isUsual() {
        return region.equals(inventory.regions().usual());
    }

    private boolean isAuthoritative() {
        return region.equals(inventory.regions().authoritative());
    }
}
