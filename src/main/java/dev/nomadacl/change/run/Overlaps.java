package dev.nomadacl.change.run;

import static java.util.Objects.requireNonNull;

import dev.nomadacl.audit.Attribution;
import dev.nomadacl.audit.Source;
import dev.nomadacl.change.Refused;
import dev.nomadacl.change.Sender;
import dev.nomadacl.change.plan.RevokePlanner;
import dev.nomadacl.nomad.NomadSettings;
import dev.nomadacl.store.Store;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Revokes a rotation's old tokens when its overlap is over. This is the one write made with the console's own token. */
@Component
final class Overlaps {
    private final Store store;
    private final RevokePlanner planner;
    private final Batches batches;
    private final NomadSettings settings;

    Overlaps(Store store, RevokePlanner planner, Batches batches, NomadSettings settings) {
        this.store = store;
        this.planner = planner;
        this.batches = batches;
        this.settings = settings;
    }

    Mono<Void> revokeWhatIsDue() {
        Instant now = Instant.now();
        return store.read(sql -> OverlapTable.batchesDue(sql, now))
                .flatMapIterable(ids -> ids)
                .concatMap(id ->
                        store.read(sql -> Map.entry(BatchTable.get(sql, id), OverlapTable.itemsDue(sql, id, now))))
                .concatMap(due -> revoke(due.getKey(), due.getValue(), now))
                .then();
    }

    private Mono<Batch> revoke(Batch rotation, List<Item> items, Instant now) {
        Map<String, String> replacements = new LinkedHashMap<>();
        items.forEach(item -> replacements.put(requireNonNull(item.task().subject()), requireNonNull(item.made())));
        Sender sender = new Sender(
                settings.token(),
                new Attribution(Source.CONSOLE, rotation.startedBy().actor(), null, null));
        String reason = "The overlap of rotation " + rotation.id() + " is over.";
        return planner.planKnown(List.copyOf(replacements.keySet()), replacements, sender)
                .flatMap(plan -> batches.start(plan.following(rotation.id()), sender, reason, null, (sql, batch) -> {
                    if (items.isEmpty() || OverlapTable.handOver(sql, rotation.id(), now) != items.size()) {
                        throw Refused.conflict("The revocations were cancelled meanwhile.");
                    }
                }));
    }
}
