package dev.nomadacl.change.run;

import dev.nomadacl.change.plan.Action;
import dev.nomadacl.store.Store;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * One pass over a batch's pending items: clear a window of them on disk, send each, and store what came of it. When it
 * completes, no call of it is in flight, and an item that is still sending got no clear answer.
 */
final class Pass {

    private static final int WINDOW = 1_000;
    private static final int WAITING_FOR_THROTTLE = 64;
    private static final Duration COMMIT_EVERY = Duration.ofMillis(500);

    /** An old token is revoked in the pass after its replacement was stored, so a rotation's passes are short. */
    private static final int ITEMS_PER_ROTATION_PASS = 10_000;

    private final Store store;
    private final Results results;
    private final Run run;
    private final Reach reach;
    private final Set<String> awaited = ConcurrentHashMap.newKeySet();
    private final AtomicInteger reachable = new AtomicInteger();
    private final BlockingQueue<Result> unstored = new LinkedBlockingQueue<>();
    private volatile int clearedUpTo = -1;

    Pass(Store store, Results results, Reach reach, Run run) {
        this.reach = reach;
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

    /** The stale regions that some of its items wait for. */
    Set<String> awaited() {
        return awaited;
    }

    /** Whether any of its items did not have to wait. */
    boolean foundWork() {
        return reachable.get() > 0;
    }

    private Flux<Item> clearedItems() {
        int most = run.batch().action() == Action.ROTATE ? ITEMS_PER_ROTATION_PASS : Integer.MAX_VALUE;
        return Flux.range(0, Integer.MAX_VALUE)
                .concatMap(window -> run.stopped() == null ? clearWindow() : Mono.just(List.<Item>of()))
                .takeUntil(items -> items.size() < WINDOW || reachable.get() >= most)
                .concatMapIterable(items -> items, 1);
    }

    private void noteCleared(Item item) {
        clearedUpTo = item.position();
        String region = reach.awaitedBy(item.task());
        if (region == null) {
            reachable.incrementAndGet();
        } else {
            awaited.add(region);
        }
    }

    /** In one transaction with the results so far, so that nothing more is cleared while those cannot be stored. */
    private Mono<List<Item>> clearWindow() {
        List<Result> soFar = takeResults();
        return store.writeEventually(sql -> {
                    results.store(sql, run.batch().id(), soFar);
                    return ItemTable.clear(sql, run.batch().id(), clearedUpTo, WINDOW);
                })
                .doOnNext(items -> items.forEach(this::noteCleared));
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
