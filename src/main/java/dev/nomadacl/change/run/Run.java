package dev.nomadacl.change.run;

import static java.util.Objects.requireNonNull;

import dev.nomadacl.change.Sender;
import dev.nomadacl.nomad.Secret;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Sinks;

/** A batch while this process works on it. */
final class Run {
    record Stop(Batch.State state, @Nullable String why) {}

    private final Batch batch;
    private final Secret secret;
    private final Sinks.One<Batch> ended = Sinks.one();
    private final AtomicReference<@Nullable Stop> stop = new AtomicReference<>();

    Run(Batch batch, Secret secret) {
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
                && requireNonNull(item.sentAt()).plus(Item.CLEARANCE).isAfter(Instant.now());
    }

    Sinks.One<Batch> ended() {
        return ended;
    }
}
