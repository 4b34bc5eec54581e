package dev.nomadacl.change.ledger;

import static java.util.Objects.requireNonNull;

import dev.nomadacl.audit.Attribution;
import dev.nomadacl.audit.AuditEvent;
import dev.nomadacl.audit.AuditLog;
import dev.nomadacl.audit.AuditNotes;
import dev.nomadacl.audit.Entry;
import dev.nomadacl.audit.Outcome;
import dev.nomadacl.inventory.Blindness;
import dev.nomadacl.inventory.Gap;
import dev.nomadacl.store.Sql;
import dev.nomadacl.store.Store;
import dev.nomadacl.text.Json;
import dev.nomadacl.text.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Something that was made and removed while the console could not see is lost, so the log says when that was. */
@Component
public final class Gaps {
    private static final Duration LONG_GAP = Duration.ofMinutes(1);

    private final Store store;
    private final AuditLog log;
    private final AuditNotes notes;
    private final Mono<Gap> beforeThisStart;
    private volatile @Nullable Instant downSince;
    private volatile @Nullable Instant blindSince;

    Gaps(Store store, AuditLog log, AuditNotes notes) {
        this.store = store;
        this.log = log;
        this.notes = notes;
        // Stored as soon as this console may write: waiting for Nomad adds events, and may end in another start.
        this.beforeThisStart = Mono.fromFuture(
                store.writeEventually(this::openTheGapBeforeThisStart).toFuture(), true);
    }

    Mono<Void> noteTheTimeBeforeThisStart() {
        return closeTheGapBeforeThisStart((sql, gap) ->
                log.append(sql, List.of(eventFor(new Gap(gap.from(), Instant.now(), gap.cause())))));
    }

    /** For the first start, whose baseline covers all that came before. */
    Mono<Void> forgetTheTimeBeforeThisStart() {
        return closeTheGapBeforeThisStart((sql, gap) -> {});
    }

    /** The gap that the console is in, which has no event yet. */
    public Optional<Gap> open() {
        return Optional.ofNullable(blindSince).map(since -> new Gap(since, Instant.now(), "That gap is not over."));
    }

    /** A stream that keeps breaking gets one event and then a summary a minute, but no long gap goes into a summary. */
    @EventListener
    void on(Gap gap) {
        if (gap.from().plus(LONG_GAP).isBefore(gap.to())) {
            notes.note(eventFor(gap));
        } else {
            notes.repeating(eventFor(gap), Gap.class);
        }
    }

    @EventListener
    void on(Blindness now) {
        if (!Objects.equals(blindSince, now.since())) {
            blindSince = now.since();
            store.runEventually(this::storeOpenGap).subscribe();
        }
    }

    /** A summary has only the last of its gaps, so it stands for all the time in which the others can lie. */
    public static Gap in(AuditEvent event) {
        Gap last = Json.read(requireNonNull(event.after()), Gap.class);
        int repeats = event.fact("repeats").asInt(1);
        return repeats == 1
                ? last
                : new Gap(
                        last.to().minus(AuditNotes.SUMMARY_EVERY).minus(LONG_GAP),
                        last.to(),
                        "That stands for " + Words.count(repeats, "short gap") + ". The last: " + last.cause());
    }

    /** From the last event, or from the start of a gap that the last run left open. */
    private Gap openTheGapBeforeThisStart(Sql sql) {
        Optional<Instant> leftOpen =
                sql.first("select since from open_gap", (row, number) -> Sql.instant(row, "since"));
        Instant from = leftOpen.orElseGet(() -> log.timeBeforeThisRun(sql));
        downSince = from;
        storeOpenGap(sql);
        return new Gap(
                from,
                from,
                leftOpen.isEmpty()
                        ? "The console was not running."
                        : "The console could not reach Nomad or a region, or was not running.");
    }

    private Mono<Void> closeTheGapBeforeThisStart(BiConsumer<Sql, Gap> record) {
        return beforeThisStart.flatMap(gap -> store.runEventually(sql -> {
            record.accept(sql, gap);
            downSince = null;
            storeOpenGap(sql);
        }));
    }

    private void storeOpenGap(Sql sql) {
        sql.update("delete from open_gap");
        Optional.ofNullable(downSince)
                .or(() -> Optional.ofNullable(blindSince))
                .ifPresent(since -> sql.update("insert into open_gap values (?)", since));
    }

    private static Entry eventFor(Gap gap) {
        return Entry.of("inventory.gap", Outcome.UNKNOWN, Attribution.CONSOLE).with(gap);
    }
}
