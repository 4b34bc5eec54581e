package dev.nomadacl.change.run;

import dev.nomadacl.change.Throttle;
import dev.nomadacl.store.Store;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Reads what batches have done. */
@Component
public final class BatchReports {
    /** Revocations that a rotation has scheduled and not yet handed to a batch of their own. */
    public record Scheduled(int count, @Nullable Instant firstDue, boolean over) {}

    private final Store store;
    private final Throttle throttle;
    private final Runner runner;

    BatchReports(Store store, Throttle throttle, Runner runner) {
        this.runner = runner;
        this.store = store;
        this.throttle = throttle;
    }

    public Mono<Batch> get(String id) {
        return store.read(sql -> BatchTable.get(sql, id));
    }

    /** The batch as soon as it has ended, or as it is after that long. */
    public Mono<Batch> atEndOrAfter(String id, Duration wait) {
        return Mono.defer(() -> {
            Run run = runner.find(id);
            Mono<Batch> later = get(id).delaySubscription(wait);
            return run == null
                    ? get(id).filter(batch -> !batch.running()).switchIfEmpty(later)
                    : run.ended().asMono().or(later);
        });
    }

    public Mono<List<Batch>> newest(String beforeId, int limit) {
        return store.read(sql -> BatchTable.newest(sql, beforeId, limit));
    }

    public Mono<List<Item>> items(String id, Set<Item.State> states, int afterPosition, int limit) {
        return store.read(sql -> ItemTable.page(sql, id, states, afterPosition, limit));
    }

    public Mono<Scheduled> scheduled(String id) {
        return store.read(sql -> OverlapTable.scheduled(sql, id));
    }

    public Mono<BatchTotals> totals() {
        return store.read(BatchTotals::read);
    }

    /** Why the batch is waiting rather than working, or null. */
    public @Nullable String pausedBy(Batch batch) {
        Run run = batch.running() ? runner.find(batch.id()) : null;
        return run == null ? null : Optional.ofNullable(run.waitsFor()).orElseGet(throttle::pausedBy);
    }
}
