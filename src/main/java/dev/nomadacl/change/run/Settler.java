package dev.nomadacl.change.run;

import dev.nomadacl.change.Throttle;
import dev.nomadacl.change.ledger.Holds;
import dev.nomadacl.change.ledger.Key;
import dev.nomadacl.change.ledger.Ledger;
import dev.nomadacl.change.plan.Task;
import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.nomad.Listing;
import dev.nomadacl.nomad.NomadReads;
import dev.nomadacl.nomad.Token;
import dev.nomadacl.nomad.TokenSpec;
import dev.nomadacl.store.Sql;
import dev.nomadacl.store.Store;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Finds out what became of creates that got no clear answer, by looking for their tokens while no call is in flight. */
@Component
final class Settler {
    private static final String CONTESTED =
            "The reply was lost, and someone else is making identical tokens, so the console "
                    + "cannot tell whether one of them is this one. Look for its name among the tokens.";

    private final NomadReads nomad;
    private final Throttle throttle;
    private final Store store;
    private final Inventory inventory;
    private final Ledger ledger;
    private final Holds holds;
    private final Doubts doubts;
    private final Results results;
    private final Reach reach;

    Settler(
            NomadReads nomad,
            Throttle throttle,
            Store store,
            Inventory inventory,
            Ledger ledger,
            Holds holds,
            Doubts doubts,
            Results results,
            Reach reach) {
        this.reach = reach;
        this.nomad = nomad;
        this.throttle = throttle;
        this.store = store;
        this.inventory = inventory;
        this.ledger = ledger;
        this.holds = holds;
        this.doubts = doubts;
        this.results = results;
    }

    /** Other batches' doubts take part in the matching, and are left for those batches to store. */
    Mono<Void> settle(Batch batch, String region, List<Item> items) {
        items.forEach(item -> doubts.add(Doubt.about(batch, item)));
        return match(region, (sql, matching) -> storeItems(sql, batch, items, matching));
    }

    /** Looks for late copies, if the inventory shows a token that could be one, and forgets sends too old to land. */
    Mono<Void> sweep() {
        Map<String, List<Doubt>> strays = doubts.all().stream()
                .filter(Doubt::stray)
                .collect(Collectors.groupingBy(stray -> reach.regionOf(stray.spec())));
        return Flux.fromIterable(strays.entrySet())
                .filter(each -> !reach.isStale(each.getKey()))
                .concatMap(each -> sweep(each.getKey(), each.getValue()))
                .then();
    }

    private Mono<Void> sweep(String region, List<Doubt> strays) {
        Set<TokenSpec> specs = strays.stream().map(Doubt::spec).collect(Collectors.toSet());
        long oldest = strays.stream().mapToLong(Doubt::afterIndex).min().orElse(0);
        boolean sighted = inventory
                .tokens()
                .anyMatch(token ->
                        token.createIndex() > oldest && isUnclaimed(token) && specs.contains(TokenSpec.of(token)));
        Instant now = Instant.now();
        return sighted || strays.stream().anyMatch(stray -> isTooOld(stray, now))
                ? match(region, (sql, matching) -> {})
                : Mono.empty();
    }

    private Mono<Void> match(String region, BiConsumer<Sql, Matching> alsoStore) {
        // A region that hangs is found out first, since every other call waits for the list.
        Mono<Long> answers =
                reach.isRetired(region) ? Mono.empty() : nomad.in(region).index(Kind.TOKEN);
        return answers.then(throttle.alone(() -> {
                    List<Doubt> all = doubts.all().stream()
                            .filter(doubt -> reach.regionOf(doubt.spec()).equals(region))
                            .toList();
                    Set<TokenSpec> specs = all.stream().map(Doubt::spec).collect(Collectors.toSet());
                    Instant asked = Instant.now();
                    return unclaimedIn(region, specs)
                            .publishOn(Schedulers.boundedElastic())
                            .map(listing -> Matching.of(all, listing))
                            .flatMap(matching -> store.runEventually(sql -> {
                                        alsoStore.accept(sql, matching);
                                        storeStrays(sql, all, matching, asked);
                                    })
                                    .thenReturn(matching));
                }))
                .then();
    }

    private Mono<Listing<Token>> unclaimedIn(String region, Set<TokenSpec> specs) {
        return reach.isRetired(region)
                ? Mono.just(new Listing<>(List.of(), 0, Duration.ZERO))
                : nomad.in(region).tokens(token -> isUnclaimed(token) && specs.contains(TokenSpec.of(token)));
    }

    /** In the order in which a claim moves: first held, then on record, then recorded as removed. */
    private boolean isUnclaimed(Token token) {
        return !holds.isHeld(Key.of(token)) && ledger.get(Kind.TOKEN, token.id()) == null && !ledger.wasRemoved(token);
    }

    private void storeItems(Sql sql, Batch batch, List<Item> items, Matching matching) {
        List<Result> settled = new ArrayList<>();
        List<Doubt> unseen = new ArrayList<>();
        for (Item item : items) {
            Doubt doubt = Doubt.about(batch, item);
            Token token = matching.found().get(doubt);
            if (token != null) {
                sql.afterCommit(() -> inventory.put(token));
                settled.add(CreateStep.made(batch, item, token, true));
            } else if (matching.contested().contains(doubt)) {
                settled.add(Result.unknown(batch, item, CONTESTED));
            } else {
                unseen.add(doubt.strayed(matching.listedAt()));
                settled.add(Result.notApplied(batch, item));
            }
        }
        results.store(sql, batch.id(), settled);
        doubts.addStrays(sql, unseen);
        doubts.forget(sql, items.stream().map(item -> Doubt.about(batch, item)).toList());
    }

    private void storeStrays(Sql sql, List<Doubt> all, Matching matching, Instant listedAt) {
        List<Doubt> over = new ArrayList<>();
        for (Doubt stray : all.stream().filter(Doubt::stray).toList()) {
            Token copy = matching.found().get(stray);
            if (copy != null) {
                storeSurplus(sql, stray, copy);
            }
            if (copy != null || matching.contested().contains(stray) || isTooOld(stray, listedAt)) {
                over.add(stray);
            }
        }
        doubts.forget(sql, over);
    }

    private void storeSurplus(Sql sql, Doubt stray, Token copy) {
        Batch batch = BatchTable.get(sql, stray.batchId());
        Task task = ItemTable.get(sql, batch.id(), stray.position()).task();
        Item surplus = Item.pending(batch.counts().total() + batch.counts().surplus(), task)
                .having(copy.id(), true)
                .in(Item.State.SURPLUS, null);
        ItemTable.insert(sql, batch.id(), List.of(surplus));
        sql.afterCommit(() -> inventory.put(copy));
        results.store(sql, batch.id(), List.of(Result.of(surplus, CreateStep.creation(batch, task, copy, null))));
    }

    private static boolean isTooOld(Doubt stray, Instant now) {
        return stray.sentAt().plus(Doubt.LATEST_LANDING).isBefore(now);
    }
}
