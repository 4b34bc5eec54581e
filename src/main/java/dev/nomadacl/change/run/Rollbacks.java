package dev.nomadacl.change.run;

import static java.util.Objects.requireNonNull;

import dev.nomadacl.change.Refused;
import dev.nomadacl.change.Sender;
import dev.nomadacl.change.plan.Plan;
import dev.nomadacl.change.plan.RevokePlanner;
import dev.nomadacl.store.Store;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Revokes what a batch made, as a new batch. */
@Component
public final class Rollbacks {
    private final Store store;
    private final Batches batches;
    private final RevokePlanner planner;

    Rollbacks(Store store, Batches batches, RevokePlanner planner) {
        this.store = store;
        this.batches = batches;
        this.planner = planner;
    }

    /** A replacement whose original is gone is kept: revoking it would leave its user with nothing. */
    public Mono<Plan> plan(String id, Sender sender) {
        return plan(id, sender, item -> true).map(plan -> plan.rollingBack(id));
    }

    public Mono<Batch> revokeSurplus(String id, Sender sender) {
        return plan(id, sender, item -> item.state() == Item.State.SURPLUS)
                .flatMap(plan ->
                        batches.start(plan.following(id), sender, "Surplus copies from batch " + id + ".", null));
    }

    /** Stops the batch first if it is running. */
    public Mono<Batch> stopAndRollBack(String id, Sender sender, String reason) {
        return batches.permit("batch.rollback", id, sender, reason)
                .then(store.read(sql -> BatchTable.get(sql, id)))
                .flatMap(batch -> batch.running() && batch.action().makesTokens()
                        ? batches.cancel(id, sender)
                                .then(
                                        batches.awaitEnd(
                                                id,
                                                "The batch is stopping, and nothing has been rolled back. Ask again when it has ended."))
                        : Mono.just(batch))
                .then(plan(id, sender))
                .flatMap(plan -> batches.start(plan, sender, reason, null));
    }

    private Mono<Plan> plan(String id, Sender sender, Predicate<Item> wanted) {
        return store.read(sql -> {
                    if (!BatchTable.get(sql, id).action().makesTokens()) {
                        throw Refused.conflict("This batch made no tokens, so there is nothing to roll back.");
                    }
                    return ItemTable.withTokens(sql, id).stream().filter(wanted).toList();
                })
                .flatMap(items -> {
                    Map<String, String> originals = new HashMap<>();
                    for (Item item : items) {
                        String original = item.task().subject();
                        if (original != null && item.state() != Item.State.SURPLUS) {
                            originals.put(requireNonNull(item.made()), original);
                        }
                    }
                    return planner.planKnown(
                            items.stream()
                                    .map(item -> requireNonNull(item.made()))
                                    .toList(),
                            originals,
                            sender);
                });
    }
}
