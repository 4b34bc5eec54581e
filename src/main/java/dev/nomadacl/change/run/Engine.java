package dev.nomadacl.change.run;

import dev.nomadacl.audit.Source;
import dev.nomadacl.change.acl.Intents;
import dev.nomadacl.change.ledger.OutsideChanges;
import dev.nomadacl.nomad.NomadSettings;
import dev.nomadacl.store.Sql;
import dev.nomadacl.store.Store;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import org.springframework.web.ErrorResponse;
import reactor.core.Disposable;
import reactor.core.Disposables;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Starts and stops all work on changes, in the order that keeps the record straight. */
@Component
public final class Engine {
    private static final Logger LOG = LoggerFactory.getLogger(Engine.class);
    private static final Duration CHORES_EVERY = Duration.ofSeconds(1);

    private final Store store;
    private final OutsideChanges outside;
    private final Intents intents;
    private final Runner runner;
    private final Results results;
    private final Doubts doubts;
    private final Settler settler;
    private final Overlaps overlaps;
    private final Downloads downloads;
    private final NomadSettings settings;
    private final Disposable.Composite chores = Disposables.composite();

    Engine(
            Store store,
            OutsideChanges outside,
            Intents intents,
            Runner runner,
            Results results,
            Doubts doubts,
            Settler settler,
            Overlaps overlaps,
            Downloads downloads,
            NomadSettings settings) {
        this.store = store;
        this.outside = outside;
        this.intents = intents;
        this.runner = runner;
        this.results = results;
        this.doubts = doubts;
        this.settler = settler;
        this.overlaps = overlaps;
        this.downloads = downloads;
        this.settings = settings;
    }

    /** Our own unfinished work is settled before anything counts as outside; in a stale region it stays held until then. */
    public Mono<Void> start(Mono<Void> inventoryLoaded) {
        return outside.open(inventoryLoaded)
                .then(intents.recover())
                .then(store.read(this::recover))
                .flatMapMany(runs -> {
                    runs.forEach(runner::start);
                    return Flux.fromIterable(runs)
                            .filter(run -> run.stopped() != null)
                            .flatMap(run -> Mono.firstWithSignal(
                                    run.ended().asMono().then(), run.waiting().then()));
                })
                .then(outside.start())
                .doOnSuccess(
                        started -> chores.addAll(List.of(repeat(settler::sweep), repeat(overlaps::revokeWhatIsDue))));
    }

    /** Lets calls in flight finish and be stored. What is not settled in time is settled by the next start. */
    public Mono<Void> stop() {
        chores.dispose();
        outside.stop();
        List<Run> runs = List.copyOf(runner.all());
        runs.forEach(Engine::interrupt);
        return Flux.fromIterable(runs)
                .flatMap(run -> run.ended().asMono())
                .take(settings.timeout().plusSeconds(5))
                .then();
    }

    /** A batch needs its operator's token to go on, which is not stored. A scheduled one has the console's. */
    private List<Run> recover(Sql sql) {
        downloads.load(sql);
        Doubts.storedStrays(sql).forEach(doubts::add);
        List<Run> runs = new ArrayList<>();
        for (Batch batch : BatchTable.unfinished(sql)) {
            for (Item item : ItemTable.inState(sql, batch.id(), Item.State.SENDING)) {
                if (Runner.awaitsToken(batch, item)) {
                    doubts.add(Doubt.about(batch, item));
                } else {
                    results.hold(batch.id(), item);
                }
            }
            Run run = runner.prepare(batch, settings.token());
            if (batch.runBy().source() != Source.CONSOLE) {
                interrupt(run);
            }
            runs.add(run);
        }
        return runs;
    }

    private static void interrupt(Run run) {
        run.stop(
                run.batch().runBy().source() == Source.CONSOLE ? Batch.State.RUNNING : Batch.State.INTERRUPTED,
                "The console was stopped while this batch ran.");
    }

    /** A chore that Nomad or the database refuses is on record already, and is tried again at its next turn. */
    private static Disposable repeat(Supplier<Mono<Void>> chore) {
        return Mono.delay(CHORES_EVERY)
                .then(Mono.defer(chore))
                .doOnError(
                        error -> !(error instanceof ErrorResponse), error -> LOG.error("Background work failed", error))
                .retry()
                .repeat()
                .subscribe();
    }
}
