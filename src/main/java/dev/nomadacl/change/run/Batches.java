package dev.nomadacl.change.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.nomadacl.audit.Actor;
import dev.nomadacl.audit.Attribution;
import dev.nomadacl.audit.AuditLog;
import dev.nomadacl.audit.AuditNotes;
import dev.nomadacl.audit.Entry;
import dev.nomadacl.audit.Failure;
import dev.nomadacl.audit.Masking;
import dev.nomadacl.audit.Outcome;
import dev.nomadacl.audit.Target;
import dev.nomadacl.change.Fault;
import dev.nomadacl.change.Permits;
import dev.nomadacl.change.Refused;
import dev.nomadacl.change.Sender;
import dev.nomadacl.change.plan.Action;
import dev.nomadacl.change.plan.LeftOut;
import dev.nomadacl.change.plan.Plan;
import dev.nomadacl.change.plan.Task;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.nomad.NomadReads;
import dev.nomadacl.store.Sql;
import dev.nomadacl.store.Store;
import dev.nomadacl.store.StoreException;
import dev.nomadacl.text.Durations;
import dev.nomadacl.text.Words;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Starts, stops and resumes batches. Nothing is sent to Nomad for a batch that is not on disk. */
@Component
public final class Batches {
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(30);

    private final Store store;
    private final AuditLog log;
    private final AuditNotes notes;
    private final Masking masking;
    private final NomadReads nomad;
    private final Runner runner;
    private final Permits permits;
    private final Lookalikes lookalikes;

    Batches(
            Store store,
            AuditLog log,
            AuditNotes notes,
            Masking masking,
            NomadReads nomad,
            Runner runner,
            Permits permits,
            Lookalikes lookalikes) {
        this.lookalikes = lookalikes;
        this.store = store;
        this.log = log;
        this.notes = notes;
        this.masking = masking;
        this.nomad = nomad;
        this.runner = runner;
        this.permits = permits;
    }

    /** The batch that a request has already started. Asked before planning, since the same request may now plan differently. */
    public Mono<Batch> startedWith(Idempotency once) {
        return store.read(sql -> BatchTable.startedWith(sql, once)).flatMap(Mono::justOrEmpty);
    }

    public Mono<Batch> start(Plan plan, Sender sender, String reason, @Nullable Idempotency once) {
        return start(plan, sender, reason, once, (sql, batch) -> {});
    }

    /** For a plan of one item: answers when it is done, with what became of it. */
    public Mono<Item> runOne(Plan plan, Sender sender, String reason) {
        return start(plan, sender, reason, null)
                .flatMap(batch ->
                        awaitEnd(batch.id(), "This goes on as batch " + batch.id() + ". Look there for how it ends."))
                .flatMap(batch -> store.read(sql -> ItemTable.get(sql, batch.id(), 0))
                        .map(item ->
                                item.state() == Item.State.PENDING ? item.in(item.state(), batch.stopReason()) : item));
    }

    /** Records and gives the refusal of a plan that has left out all that was asked for. */
    public Refused refuse(Plan plan, Sender sender, Function<List<Fault>, Refused> as) {
        for (LeftOut token : plan.leftOut().stream().limit(20).toList()) {
            Entry entry = Entry.of(plan.action().auditAction(), Outcome.DENIED, sender.by())
                    .on(new Target(Kind.TOKEN.label(), token.accessorId(), token.name(), null))
                    .failing(Failure.of(token.reason()));
            notes.repeating(entry, List.of(sender.by(), token));
        }
        return as.apply(plan.leftOut().stream()
                .map(token -> new Fault(
                        null,
                        plan.action().label(),
                        (token.name().isEmpty() ? "" : Words.quote(token.name()) + ": ") + token.reason()))
                .toList());
    }

    /** Stops a running batch. For a rotation that has ended, cancels the revocations that are still to come. */
    public Mono<Batch> cancel(String id, Sender sender) {
        return store.write(sql -> {
            Batch batch = BatchTable.get(sql, id);
            log.append(
                    sql,
                    List.of(Entry.success("batch.cancel", sender.by().inBatch(id))
                            .on(Target.batch(id))));
            if (batch.running()) {
                sql.afterCommit(() -> stop(id, Batch.State.CANCELLED, null));
            } else if (batch.hasOverlap()) {
                OverlapTable.cancel(sql, id);
            }
            if (batch.state() == Batch.State.INTERRUPTED) {
                BatchTable.end(sql, id, Batch.State.CANCELLED, batch.stopReason());
            }
            return BatchTable.get(sql, id);
        });
    }

    /** Sends what is pending and what has failed, with the token of whoever asks. Unknown items are never sent again. */
    public Mono<Batch> resume(String id, Sender sender) {
        return permit("batch.resume", id, sender, null).then(goOn(id, sender));
    }

    /** For a request about a batch that exists. */
    Mono<Void> permit(String action, String id, Sender sender, @Nullable String reason) {
        return store.read(sql -> BatchTable.get(sql, id))
                .flatMap(batch -> permits.check(
                        Kind.TOKEN, Entry.success(action, sender.by()).on(Target.batch(batch.id())), reason));
    }

    private Mono<Batch> goOn(String id, Sender sender) {
        return store.write(sql -> {
            Batch batch = BatchTable.get(sql, id);
            if (batch.rollbackId() != null) {
                throw Refused.conflict("This batch has been rolled back. Start a new one instead.");
            }
            if (!batch.canResume()) {
                return batch;
            }
            Attribution by = masked(sender.by()).inBatch(id);
            ItemTable.retryFailed(sql, id);
            BatchTable.resume(sql, id, by);
            lookalikes.setAside(sql, BatchTable.get(sql, id));
            log.append(
                    sql, List.of(Entry.of("batch.resume", Outcome.ATTEMPT, by).on(Target.batch(id))));
            return runner.startAfter(sql, BatchTable.get(sql, id), sender.secret())
                    .batch();
        });
    }

    /** @param meanwhile what the caller is told if the batch does not end soon */
    Mono<Batch> awaitEnd(String id, String meanwhile) {
        return Mono.defer(() -> {
            Run run = runner.find(id);
            if (run == null) {
                return store.read(sql -> BatchTable.get(sql, id));
            }
            Mono<Batch> late = run.waiting()
                    .timeout(LONGEST_WAIT, Mono.just("This is taking longer than it should."))
                    .flatMap(why -> Mono.error(Refused.unavailable(why + " " + meanwhile)));
            return run.ended().asMono().or(late);
        });
    }

    /** @param alsoStore for what must happen if, and only if, the batch is stored */
    Mono<Batch> start(
            Plan plan, Sender sender, String reason, @Nullable Idempotency once, BiConsumer<Sql, Batch> alsoStore) {
        String storedReason = reason.isBlank() ? null : masking.mask(reason.strip());
        return permit(plan, sender, reason)
                .then(indexesBefore(plan))
                .map(indexes -> Batch.begin(plan, masked(sender.by()), storedReason, indexes))
                .flatMap(batch -> store.write(sql -> Optional.ofNullable(once)
                                .flatMap(key -> BatchTable.startedWith(sql, key))
                                .orElseGet(() -> {
                                    storeIntent(sql, batch, plan, once);
                                    if (plan.rollsBack()) {
                                        markRolledBack(sql, plan, batch);
                                    }
                                    alsoStore.accept(sql, batch);
                                    return runner.startAfter(sql, batch, sender.secret())
                                            .batch();
                                }))
                        .doOnError(
                                StoreException.class,
                                unsynced -> stop(batch.id(), Batch.State.INTERRUPTED, unsynced.getReason())))
                .onErrorMap(
                        StoreException.class,
                        failing -> Refused.unrecordable(
                                plan.action() == Action.REVOKE
                                        ? plan.tasks().stream()
                                                .map(Task::subject)
                                                .filter(Objects::nonNull)
                                                .toList()
                                        : List.of()));
    }

    private Mono<Map<String, Long>> indexesBefore(Plan plan) {
        return Flux.fromIterable(plan.action().makesTokens() ? plan.tasks() : List.<Task>of())
                .map(Task::spec)
                .distinct(spec -> Batch.scopeOf(spec.region()))
                .flatMap(spec -> nomad.in(spec.region())
                        .index(Kind.TOKEN)
                        .map(index -> Map.entry(Batch.scopeOf(spec.region()), index)))
                .collectMap(Map.Entry::getKey, Map.Entry::getValue);
    }

    private Mono<Void> permit(Plan plan, Sender sender, String reason) {
        Entry asked = Entry.success(plan.action().auditAction(), sender.by());
        if (plan.tasks().size() == 1) {
            Task only = plan.tasks().get(0);
            asked = asked.on(new Target(
                    Kind.TOKEN.label(),
                    only.subject(),
                    only.spec().name(),
                    only.spec().region()));
        }
        boolean finishesAnother = plan.parentId() != null && !plan.rollsBack();
        return permits.check(Kind.TOKEN, asked, finishesAnother ? null : reason);
    }

    private void stop(String id, Batch.State state, @Nullable String why) {
        Optional.ofNullable(runner.find(id)).ifPresent(run -> run.stop(state, why));
    }

    private void storeIntent(Sql sql, Batch batch, Plan plan, @Nullable Idempotency once) {
        List<Task> tasks = plan.tasks();
        BatchTable.insert(sql, batch, once);
        ItemTable.insert(
                sql,
                batch.id(),
                IntStream.range(0, tasks.size())
                        .mapToObj(i -> Item.pending(i, tasks.get(i)))
                        .toList());
        Map<String, Object> facts =
                new TreeMap<>(Map.of("action", plan.action(), "total", tasks.size(), "names", batch.summary()));
        Optional.ofNullable(plan.overlap()).ifPresent(overlap -> facts.put("overlap", Durations.compact(overlap)));
        Optional.ofNullable(plan.parentId()).ifPresent(parent -> facts.put("parentId", parent));
        if (!batch.leftOut().isEmpty()) {
            facts.put("leftOut", batch.leftOut());
        }
        Entry start = Entry.of("batch.start", Outcome.ATTEMPT, batch.runBy())
                .on(Target.batch(batch.id()))
                .because(batch.reason())
                .with(facts);
        // A lone token's own history shows the attempt too.
        log.append(
                sql,
                tasks.size() == 1
                        ? List.of(start, Result.eventAbout(batch, tasks.get(0), Outcome.ATTEMPT))
                        : List.of(start));
    }

    private void markRolledBack(Sql sql, Plan plan, Batch rollback) {
        String id = requireNonNull(plan.parentId());
        if (BatchTable.get(sql, id).running()
                || ItemTable.countWithTokens(sql, id)
                        != plan.tasks().size() + plan.leftOut().size()) {
            throw Refused.conflict(
                    "The batch has gone on since this rollback was planned. Ask for it again when the batch has ended.");
        }
        BatchTable.markRolledBack(sql, id, rollback.id());
        OverlapTable.cancel(sql, id);
        log.append(
                sql,
                List.of(Entry.success("batch.rollback", rollback.runBy())
                        .on(Target.batch(id))
                        .because(rollback.reason())));
    }

    private Attribution masked(Attribution by) {
        Actor actor = by.actor();
        return actor == null
                ? by
                : new Attribution(
                        by.source(),
                        new Actor(
                                actor.accessorId(),
                                masking.mask(requireNonNullElse(actor.name(), "")),
                                actor.address()),
                        null,
                        null);
    }
}
