package dev.nomadacl.change.run;

import dev.nomadacl.change.plan.Action;
import dev.nomadacl.inventory.InventorySync;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.nomad.NomadException;
import dev.nomadacl.store.Store;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.util.retry.Retry;

/** Settles a batch's items that got no clear answer, region by region. */
@Component
final class Settling {
    static final Retry WHILE_NOMAD_FAILS = Retry.backoff(Long.MAX_VALUE, Duration.ofMillis(200))
            .maxBackoff(Duration.ofSeconds(2))
            .filter(NomadException.class::isInstance);

    /** Gives a request that is still on its way the time to land, so that it is adopted rather than surplus. */
    private static final Duration BEFORE_SETTLING = Duration.ofSeconds(1);

    private record Group(String region, boolean creates) {}

    private final Store store;
    private final InventorySync sync;
    private final Reach reach;
    private final Results results;
    private final Settler settler;
    private final RevokeStep revoke;
    private final EditStep edit;

    Settling(
            Store store,
            InventorySync sync,
            Reach reach,
            Results results,
            Settler settler,
            RevokeStep revoke,
            EditStep edit) {
        this.store = store;
        this.sync = sync;
        this.reach = reach;
        this.results = results;
        this.settler = settler;
        this.revoke = revoke;
        this.edit = edit;
    }

    /** Gives the stale regions, whose items stay unsettled. */
    Mono<Set<String>> settle(Batch batch, List<Item> doubtful) {
        if (doubtful.isEmpty()) {
            return Mono.just(Set.of());
        }
        Map<Group, List<Item>> groups = doubtful.stream().collect(Collectors.groupingBy(item -> groupOf(batch, item)));
        return Mono.delay(BEFORE_SETTLING)
                .thenMany(Flux.fromIterable(groups.entrySet()))
                .concatMap(each -> settleOrName(batch, each.getKey(), each.getValue()))
                .collect(Collectors.toSet());
    }

    private Group groupOf(Batch batch, Item item) {
        return Runner.awaitsToken(batch, item)
                ? new Group(reach.regionOf(item.task().spec()), true)
                : new Group(reach.regionOfSubject(item.task()), false);
    }

    private Mono<String> settleOrName(Batch batch, Group group, List<Item> items) {
        String region = group.region();
        return Mono.defer(() -> {
                    if (reach.isStale(region)) {
                        return Mono.just(region);
                    }
                    return (group.creates() ? settler.settle(batch, region, items) : byInventory(batch, region, items))
                            .then(Mono.empty());
                })
                .retryWhen(WHILE_NOMAD_FAILS);
    }

    private Mono<Void> byInventory(Batch batch, String region, List<Item> items) {
        return sync.catchUp(Kind.TOKEN, region)
                .then(Mono.fromSupplier(
                        () -> items.stream().map(item -> lookAt(batch, item)).toList()))
                .flatMap(settled -> store.runEventually(sql -> results.store(sql, batch.id(), settled)));
    }

    /** After a crash two batches may both have been sending for one token. Only its holder records what happened. */
    private Result lookAt(Batch batch, Item item) {
        if (!results.hold(batch.id(), item)) {
            return Result.notSent(item);
        }
        return batch.action() == Action.EDIT ? edit.settle(batch, item) : revoke.settle(batch, item);
    }
}
