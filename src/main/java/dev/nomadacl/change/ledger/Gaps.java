package dev.nomadacl.change.ledger;

import static java.util.Objects.requireNonNull;

import dev.nomadacl.audit.Attribution;
import dev.nomadacl.audit.AuditEvent;
import dev.nomadacl.audit.AuditHistory;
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
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Something that was made and removed while the console could not see is lost, so the log says when that was. */
@Component
public final class Gaps {
    private static final Duration LONG_GAP = Duration.ofMinutes(1);

    private final Store store;
    private final AuditNotes notes;
    private final Mono<Instant> lastSight;
    private volatile @Nullable Instant blindSince;

    Gaps(Store store, AuditNotes notes, AuditHistory history) {
        this.store = store;
        this.notes = notes;
        // Read now, since waiting for Nomad adds events of its own.
        this.lastSight = Mono.fromFuture(Mono.zip(
                        history.newestTime(),
                        store.read(Gaps::openSince),
                        (event, open) -> open.or(() -> event).orElse(Instant.EPOCH))
                .toFuture());
    }

    /** From the last event, or from the start of a gap that was still open when the console was killed. */
    Mono<Void> noteTheTimeBeforeThisStart() {
        return lastSight
                .doOnNext(from -> notes.note(eventFor(new Gap(from, Instant.now(), "The console was not running."))))
                .then(storeBlindness());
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
            storeBlindness().subscribe();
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

    private Mono<Void> storeBlindness() {
        return store.runEventually(sql -> {
            sql.update("delete from open_gap");
            Optional.ofNullable(blindSince).ifPresent(since -> sql.update("insert into open_gap values (?)", since));
        });
    }

    private static Optional<Instant> openSince(Sql sql) {
        return sql.first("select since from open_gap", (row, number) -> Sql.instant(row, "since"));
    }

    private static Entry eventFor(Gap gap) {
        return Entry.of("inventory.gap", Outcome.UNKNOWN, Attribution.CONSOLE).with(gap);
    }
}
