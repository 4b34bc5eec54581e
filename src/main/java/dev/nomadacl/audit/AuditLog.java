package dev.nomadacl.audit;

import dev.nomadacl.store.Sql;
import dev.nomadacl.store.Store;
import dev.nomadacl.text.Json;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Writes events. Each gets its number and its hash inside the transaction, so a rollback leaves no gap. */
@Component
public final class AuditLog {
    private final Store store;
    private final Masking masking;

    AuditLog(Store store, Masking masking) {
        this.store = store;
        this.masking = masking;
    }

    /** Completes once the event is on disk. For whatever must not happen unrecorded. */
    public Mono<Void> record(Entry entry) {
        return store.run(sql -> append(sql, List.of(entry)));
    }

    /** Adds events to a transaction, so that they are stored with what they describe or not at all. */
    public void append(Sql sql, List<Entry> entries) {
        if (entries.isEmpty()) {
            return;
        }
        Optional<AuditEvent> newest = EventTable.newest(sql);
        long seq = newest.map(AuditEvent::seq).orElse(0L);
        String hash = newest.map(AuditEvent::hash).orElse("");
        // Time never runs backwards in the log, even if the clock does.
        Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        Instant time = newest.map(AuditEvent::time).filter(now::isBefore).orElse(now);
        List<AuditEvent> events = new ArrayList<>(entries.size());
        for (Entry entry : entries) {
            AuditEvent event = masked(entry, ++seq, time).chainedTo(hash);
            hash = event.hash();
            events.add(event);
        }
        EventTable.insert(sql, events);
    }

    /** 0 for an empty log. */
    public long newestSeq(Sql sql) {
        return EventTable.newest(sql).map(AuditEvent::seq).orElse(0L);
    }

    private AuditEvent masked(Entry entry, long seq, Instant time) {
        Actor actor = entry.by().actor();
        Target target = entry.target();
        Failure error = entry.error();
        return new AuditEvent(
                seq,
                time,
                entry.action(),
                entry.outcome(),
                entry.by().source(),
                actor == null ? null : new Actor(actor.accessorId(), mask(actor.name()), actor.address()),
                target == null ? null : new Target(target.type(), target.id(), mask(target.name()), target.region()),
                entry.by().operationId(),
                entry.by().batchId(),
                mask(entry.reason()),
                json(entry.before()),
                json(entry.after()),
                error == null
                        ? null
                        : new Failure(
                                error.status(), error.method(), mask(error.path()), masking.mask(error.message())),
                "");
    }

    private @Nullable String json(@Nullable Object state) {
        return state == null ? null : masking.mask(Json.write(state));
    }

    private @Nullable String mask(@Nullable String text) {
        return text == null ? null : masking.mask(text);
    }
}
