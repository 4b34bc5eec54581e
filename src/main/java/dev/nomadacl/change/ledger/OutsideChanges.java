package dev.nomadacl.change.ledger;

import dev.nomadacl.audit.Attribution;
import dev.nomadacl.inventory.Difference;
import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.inventory.InventorySync;
import dev.nomadacl.nomad.AclObject;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.nomad.Token;
import dev.nomadacl.store.Store;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.Disposable;
import reactor.core.Disposables;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Records each difference in the inventory that the console did not make itself. Nomad never says who did. */
@Component
public final class OutsideChanges {
    private static final Duration LOOK_EVERY = Duration.ofMillis(200);
    private static final int MOST_PER_COMMIT = 5_000;

    private final Inventory inventory;
    private final InventorySync sync;
    private final Ledger ledger;
    private final Holds holds;
    private final Store store;
    private final Gaps gaps;
    private final Queue<Difference> arrived = new ConcurrentLinkedQueue<>();
    private final Disposable.Swap looking = Disposables.swap();
    private List<Difference> postponed = List.of();

    OutsideChanges(Inventory inventory, InventorySync sync, Ledger ledger, Holds holds, Store store, Gaps gaps) {
        this.sync = sync;

        this.inventory = inventory;
        this.ledger = ledger;
        this.holds = holds;
        this.store = store;
        this.gaps = gaps;
        inventory.onDifference(arrived::add);
    }

    /** Reads the ledger while the inventory loads, or begins it afterwards. */
    public Mono<Void> open(Mono<Void> inventoryLoaded) {
        return Mono.zip(store.read(ledger::stubs), inventoryLoaded.thenReturn(true), (stubs, loaded) -> stubs)
                .flatMap(stubs -> store.read(sql -> ledger.load(sql, stubs, inventory)))
                .flatMap(onRecord -> onRecord > 0
                        ? gaps.noteTheTimeBeforeThisStart().then(Mono.fromRunnable(this::noteTheMissing))
                        : store.run(sql -> ledger.baseline(
                                        sql,
                                        Arrays.stream(Kind.values())
                                                .flatMap(inventory::all)
                                                .toList()))
                                .then(gaps.forgetTheTimeBeforeThisStart()));
    }

    /** Completes when what changed while the console was down is on record. */
    public Mono<Void> start() {
        Mono<Void> next = Mono.delay(LOOK_EVERY, Schedulers.boundedElastic()).then(Mono.defer(this::look));
        return Mono.defer(this::look)
                .doOnSuccess(done -> looking.update(next.repeat().subscribe()));
    }

    /** Whatever is still unrecorded is found by the next start. */
    public void stop() {
        looking.dispose();
    }

    /** A kind that the oldest server lacks is not listed, which does not mean that its objects are gone. */
    private void noteTheMissing() {
        for (Kind kind : inventory.cluster().kinds()) {
            ledger.all(kind).stream()
                    .map(Known::object)
                    .filter(this::isMissing)
                    // Asked again, since the region's first list may have come meanwhile.
                    .filter(object -> !(object instanceof Token token && sync.recall(token)) && isMissing(object))
                    .forEach(object -> {
                        // Tells the inventory that the id was a real one, so that the event does not mask it.
                        inventory.remove(object, 0);
                        arrived.add(new Difference(kind, object.id(), null));
                    });
        }
    }

    private boolean isMissing(AclObject object) {
        return inventory.get(object.kind(), object.id()) == null && !inventory.wasRemoved(object.kind(), object.id());
    }

    private Mono<Void> look() {
        Round round = new Round();
        postponed.forEach(round::consider);
        while (round.changes.size() < MOST_PER_COMMIT && !arrived.isEmpty()) {
            round.consider(arrived.remove());
        }
        postponed = round.later;
        Mono<Void> stored =
                round.changes.isEmpty() ? Mono.empty() : store.runEventually(sql -> ledger.record(sql, round.changes));
        return stored.doOnSuccess(done -> holds.release(round, round.states.keySet()))
                .then(Mono.defer(() -> round.changes.size() < MOST_PER_COMMIT ? Mono.empty() : look()));
    }

    /** One look at the differences. It holds each object that it has a change for until that is stored. */
    private final class Round {
        private final List<Change> changes = new ArrayList<>();
        private final List<Difference> later = new ArrayList<>();
        private final Set<Key> waiting = new HashSet<>();
        private final Map<Key, Optional<Known>> states = new HashMap<>();

        void consider(Difference difference) {
            Key key = new Key(difference.kind(), difference.id());
            AclObject now = difference.now();
            boolean mayBeOurs = now != null && ledger.awaitsClaim(now);
            if (waiting.contains(key) || mayBeOurs || !holds.take(this, List.of(key))) {
                waiting.add(key);
                later.add(difference);
                return;
            }
            compare(
                    key,
                    states.getOrDefault(key, Optional.ofNullable(ledger.get(key)))
                            .orElse(null),
                    now);
            if (!states.containsKey(key)) {
                holds.release(this, List.of(key));
            }
        }

        private void compare(Key key, @Nullable Known recorded, @Nullable AclObject now) {
            if (now == null) {
                if (recorded != null) {
                    add(key, recorded, null);
                }
            } else if (isOvertaken(now, recorded)) {
                return;
            } else if (recorded == null) {
                add(key, null, new Known(now, Provenance.NONE));
            } else if (recorded.object().createIndex() != now.createIndex()) {
                add(key, recorded, null);
                add(key, null, new Known(now, Provenance.NONE));
            } else if (Ledger.differ(recorded.object(), now)) {
                add(key, recorded, new Known(now, recorded.provenance()));
            }
        }

        /** Old news, from before a change of ours that is already on record. */
        private boolean isOvertaken(AclObject news, @Nullable Known recorded) {
            boolean behind = recorded == null
                    ? ledger.wasRemoved(news)
                    : news.modifyIndex() < recorded.object().modifyIndex();
            return behind && !news.equals(inventory.get(news.kind(), news.id()));
        }

        private void add(Key key, @Nullable Known before, @Nullable Known after) {
            changes.add(new Change(before, after, Attribution.OUTSIDE, null));
            states.put(key, Optional.ofNullable(after));
        }
    }
}
