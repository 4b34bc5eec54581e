package dev.nomadacl.change.run;

import dev.nomadacl.change.plan.Action;
import dev.nomadacl.store.Store;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Function;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * One pass over a batch's pending items: clear a window of them on disk, send each, and store what came of it. When it
 * completes, no call of it is in flight, and an item that is still sending got no clear answer.
 */
final class Pass {

    private static final int WINDOW = 500;
    private static final int WAITING_FOR_THROTTLE = 64;
    private static final Duration COMMIT_EVERY = Duration.ofMillis(400);

    /** An old token is revoked in the pass after its replacement was stored, so a rotation's passes are short. */
    private static final int WINDOWS_PER_ROTATION_PASS = 5;

    private final Store store;
    private final Results results;
    private final Run run;
    private final BlockingQueue<Result> unstored = new LinkedBlockingQueue<>();
    private volatile int clearedUpTo = -1;

    Pass(Store store, Results results, Run run) {
        this.store = store;
        this.results = results;
        this.run = run;
    }

    /** Results wait in a queue of our own: bufferTimeout can drop its last buffer if its timer fires at the end. */
    Mono<Void> sendEach(Function<Item, Mono<Result>> send) {
        Mono<Void> sent = clearedItems()
                .flatMap(send, WAITING_FOR_THROTTLE)
                .doOnNext(unstored::add)
                .then();
        return Flux.interval(COMMIT_EVERY)
                .onBackpressureDrop()
                .takeUntilOther(sent)
                .concatMap(tick -> storeResults())
                .then(Mono.defer(this::storeResults));
    }

    private Flux<Item> clearedItems() {
        return Flux.range(0, run.batch().action() == Action.ROTATE ? WINDOWS_PER_ROTATION_PASS : Integer.MAX_VALUE)
                .concatMap(window -> run.stopped() == null ? clearWindow() : Mono.just(List.<Item>of()))
                .takeUntil(items -> items.size() < WINDOW)
                .concatMapIterable(items -> items, 1);
    }

    /** In one transaction with the results so far, so that nothing more is cleared while those cannot be stored. */
    private Mono<List<Item>> clearWindow() {
        List<Result> soFar = takeResults();
        return store.writeEventually(sql -> {
                    results.store(sql, run.batch().id(), soFar);
                    return ItemTable.clear(sql, run.batch().id(), clearedUpTo, WINDOW);
                })
                .doOnNext(items -> items.forEach(item -> clearedUpTo = item.position()));
    }

    private Mono<Void> storeResults() {
        List<Result> soFar = takeResults();
        return soFar.isEmpty()
                ? Mono.empty()
                : store.runEventually(sql -> results.store(sql, run.batch().id(), soFar));
    }

    private List<Result> takeResults() {
        List<Result> taken = new ArrayList<>();
        unstored.drainTo(taken);
        return taken;
    }
}
