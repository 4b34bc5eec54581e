package dev.nomadacl.change.plan;

import dev.nomadacl.audit.Attribution;
import dev.nomadacl.audit.AuditNotes;
import dev.nomadacl.audit.Entry;
import dev.nomadacl.audit.Outcome;
import dev.nomadacl.change.Fault;
import dev.nomadacl.change.Limits;
import dev.nomadacl.change.Refused;
import dev.nomadacl.change.Throttle;
import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.inventory.InventorySync;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.nomad.Secret;
import dev.nomadacl.nomad.Token;
import dev.nomadacl.nomad.TokenSpec;
import dev.nomadacl.text.Uuids;
import dev.nomadacl.text.Words;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** What all plans have in common: they start from the cluster as it is now, and hold no secret when they are done. */
@Component
public final class Planning {
    private static final int PARALLEL_CHECKS = 16;
    private static final long LARGEST_PLAN_CHARACTERS = 50_000_000;

    private final InventorySync sync;
    private final Inventory inventory;
    private final Federation federation;
    private final Throttle throttle;
    private final AuditNotes notes;

    Planning(InventorySync sync, Inventory inventory, Federation federation, Throttle throttle, AuditNotes notes) {
        this.sync = sync;
        this.inventory = inventory;
        this.federation = federation;
        this.throttle = throttle;
        this.notes = notes;
    }

    Mono<Plan> plan(Attribution by, Supplier<Mono<Plan>> draft) {
        return Mono.when(sync.cluster(), sync.catchUp(Kind.TOKEN), sync.catchUp(Kind.POLICY), sync.catchUp(Kind.ROLE))
                .then(Mono.defer(draft).subscribeOn(Schedulers.boundedElastic()))
                .map(plan -> federation.checked(plan, by))
                .flatMap(this::checked)
                .doOnNext(plan -> notes.repeating(
                        Entry.success("batch.plan", by)
                                .with(Map.of(
                                        "action",
                                        plan.action(),
                                        "total",
                                        plan.tasks().size())),
                        by))
                .doOnError(
                        Refused.class,
                        refused -> notes.repeating(
                                Entry.of("batch.plan", Outcome.DENIED, by).failing(refused.failure()), by))
                .contextWrite(by.asContext());
    }

    /** Those of the UUIDs that are the secrets of valid tokens, each with its token. */
    public Mono<Map<String, Token>> secretsAmong(Stream<String> uuids) {
        return Flux.fromIterable(uuids.distinct()
                        .filter(uuid -> !inventory.isKnownId(uuid))
                        .toList())
                .flatMap(
                        uuid -> throttle.shared(() -> federation.whose(new Secret(uuid)))
                                .map(token -> Map.entry(uuid, token)),
                        PARALLEL_CHECKS)
                .collectMap(Map.Entry::getKey, Map.Entry::getValue);
    }

    public static void checkSize(long tokens) {
        if (tokens > Limits.TOKENS_PER_BATCH) {
            throw Refused.tooLarge("A batch takes " + Words.count(Limits.TOKENS_PER_BATCH, "token")
                    + " at most, and this one has " + Words.number(tokens) + ". Split it up.");
        }
    }

    /** Names are stored and sent exactly as typed, so a UUID in one cannot be masked. Nomad is asked if it is a secret. */
    private Mono<Plan> checked(Plan plan) {
        if (plan.tasks().stream().mapToLong(Planning::characters).sum() > LARGEST_PLAN_CHARACTERS) {
            throw Refused.tooLarge("The names, grants and notes of this batch come to more than 50 MB. Split it up.");
        }
        return secretsAmong(plan.tasks().stream()
                        .flatMap(task -> Uuids.in(task.spec().name()).stream()))
                .map(secrets -> {
                    if (secrets.isEmpty()) {
                        return plan;
                    }
                    throw Refused.invalid(secrets.values().stream()
                            .map(token -> new Fault(
                                    null,
                                    "name",
                                    "A name holds the secret of the token " + Words.quote(token.name())
                                            + ". Everyone who may list tokens would see it."))
                            .toList());
                });
    }

    private static long characters(Task task) {
        TokenSpec spec = task.spec();
        return spec.name().length()
                + Stream.concat(spec.policies().stream(), spec.roleIds().stream())
                        .mapToLong(String::length)
                        .sum()
                + Objects.toString(task.owner(), "").length()
                + Objects.toString(task.note(), "").length();
    }
}
