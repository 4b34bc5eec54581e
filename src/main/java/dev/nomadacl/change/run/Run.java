package dev.nomadacl.change.run;

import static java.util.Objects.requireNonNull;

import dev.nomadacl.change.Sender;
import dev.nomadacl.inventory.StaleRegion;
import dev.nomadacl.nomad.Secret;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/** A batch while this process works on it. */
final class Run {
    private static final Duration LOOK_EVERY = Duration.ofMillis(200);

    record Stop(Batch.State state, @Nullable String why) {}

    private final Batch batch;
    private final Secret secret;
    private final Reach reach;
    private final Sinks.One<Batch> ended = Sinks.one();
    private final AtomicReference<@Nullable Stop> stop = new AtomicReference<>();
    private volatile Set<String> awaited = Set.of();

    Run(Batch batch, Secret secret, Reach reach) {
        this.reach = reach;
        this.batch = batch;
        this.secret = secret;
    }

    /** As it was when the run began. */
    Batch batch() {
        return batch;
    }

    Sender sender() {
        return new Sender(secret, batch.runBy());
    }

    /** Nothing more is sent. Calls in flight finish and are settled. The first reason stands. */
    void stop(Batch.State state, @Nullable String why) {
        stop.compareAndSet(null, new Stop(state, why));
    }

    @Nullable
    Stop stopped() {
        return stop.get();
    }

    boolean maySend(Item item) {
        return stopped() == null
                && requireNonNull(item.sentAt()).plus(Item.CLEARANCE).isAfter(Instant.now())
                && reach.awaitedBy(item.task()) == null;
    }

    /** Completes when one of the regions is back, or the condition holds. */
    Mono<Void> waitFor(Set<String> regions, BooleanSupplier orElse) {
        awaited = regions;
        return poll().takeUntil(tick -> !regions.stream().allMatch(reach::isStale) || orElse.getAsBoolean())
                .doOnTerminate(() -> awaited = Set.of())
                .then();
    }

    /** Why it can do nothing for now, or null if it is at work. */
    @Nullable
    String waitsFor() {
        Set<String> regions = awaited;
        return regions.isEmpty() ? null : StaleRegion.sentenceAbout(regions);
    }

    /** Gives the reason as soon as it can do nothing but wait for a region. */
    Mono<String> waiting() {
        return poll().mapNotNull(tick -> waitsFor()).next();
    }

    private static Flux<Long> poll() {
        return Flux.interval(LOOK_EVERY).onBackpressureDrop();
    }

    Sinks.One<Batch> ended() {
        return ended;
    }
}
