package dev.nomadacl.audit;

import static java.util.Objects.requireNonNull;

import dev.nomadacl.store.Sql;
import dev.nomadacl.store.Store;
import dev.nomadacl.text.Json;
import dev.nomadacl.text.Storable;
import dev.nomadacl.text.Uuids;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Writes events. Each gets its number and its hash inside the transaction, so a rollback leaves no gap. */
@Component
public final class AuditLog {
    /** Recorded when the log no longer holds an event that it is known to have held. */
    public static final String BREAK = "audit.break";

    /** Shown in place of a row that was edited into something that is no event. */
    public static final String UNREADABLE = "audit.unreadable";

    private static final Actor NOBODY = new Actor(null, null, null);
    private static final Duration LONGEST_SETBACK = Duration.ofDays(1);

    private final Store store;
    private final Masking masking;
    private final EventIndex index;
    private volatile List<Head> known = List.of();
    private volatile long firstWritten;
    private @Nullable Sql checked;
    private @Nullable Instant takenOver;

    AuditLog(Store store, Masking masking, EventIndex index) {
        this.store = store;
        this.masking = masking;
        this.index = index;
    }

    /** Completes once the event is on disk. For whatever must not happen unrecorded. */
    public Mono<Void> record(Entry entry) {
        return store.run(sql -> append(sql, List.of(entry)));
    }

    /** Adds events to a transaction, so that they are stored with what they describe or not at all. */
    public void append(Sql sql, List<Entry> entries) {
        if (!entries.isEmpty()) {
            insert(sql, tip(sql), entries, (event, previousHash) -> event);
        }
    }

    /** @param seal may change the event once it has its number and time, knowing the hash before it */
    public AuditEvent appendSealed(Sql sql, Entry entry, BiFunction<AuditEvent, String, AuditEvent> seal) {
        return insert(sql, tip(sql), List.of(entry), seal);
    }

    /** The newest event, inside a transaction that writes. If the log has lost its tail, that is recorded first. */
    public Optional<AuditEvent> tip(Sql sql) {
        Optional<AuditEvent> newest = EventTable.newest(sql);
        if (sql.equals(checked)) {
            return newest;
        }
        checked = sql;
        timeBeforeThisRun(sql);
        Head head = newest.map(Head::of).orElse(Head.EMPTY);
        Optional<Head> lost = known.stream()
                .filter(held -> !held.equals(head) && !EventTable.holds(sql, held))
                .findFirst();
        if (lost.isEmpty()) {
            return newest;
        }
        index.forget(sql);
        return Optional.of(insert(sql, newest, List.of(breakAt(lost.get(), head)), (event, previousHash) -> event));
    }

    /** The newest event with this action, from the newest of the given ones on. Empty if the log no longer holds one of those. */
    public Optional<AuditEvent> newestFrom(Sql sql, List<Head> heads, String action) {
        return heads.stream().allMatch(head -> EventTable.holds(sql, head))
                ? EventTable.newestAfter(sql, Head.highest(heads) - 1, action)
                : Optional.empty();
    }

    /** The time of the newest event that was there before this process wrote any. Ask inside a transaction that writes. */
    public Instant timeBeforeThisRun(Sql sql) {
        if (takenOver == null) {
            takenOver = EventTable.newest(sql)
                    .map(AuditEvent::time)
                    .filter(Instant.now()::isAfter)
                    .orElseGet(Instant::now);
        }
        return takenOver;
    }

    /** Says, before the first write, what the log held when the console last ran. */
    public void expect(List<Head> heads) {
        known = heads;
    }

    /** The number of the first event that this process wrote, or 0. */
    public long firstWritten() {
        return firstWritten;
    }

    public long lastWritten() {
        return firstWritten == 0 ? 0 : Head.highest(known);
    }

    private static Entry breakAt(Head lost, Head head) {
        String what = "The log held an event " + lost.seq() + " that is now gone or different. It was cut short,"
                + " rewritten, or replaced by an older copy.";
        return Entry.of(BREAK, Outcome.FAILURE, Attribution.CONSOLE)
                .changing(lost, head)
                .failing(Failure.of(what));
    }

    private AuditEvent insert(
            Sql sql,
            Optional<AuditEvent> newest,
            List<Entry> entries,
            BiFunction<AuditEvent, String, AuditEvent> seal) {
        Head head = newest.map(Head::of).orElse(Head.EMPTY);
        Instant time = timeAfter(sql, newest);
        List<AuditEvent> events = new ArrayList<>(entries.size());
        for (Entry entry : entries) {
            AuditEvent event =
                    seal.apply(masked(entry, head.seq() + 1, time), head.hash()).chainedTo(head.hash());
            head = Head.of(event);
            events.add(event);
        }
        EventTable.insert(sql, events);
        long first = events.get(0).seq();
        Head last = head;
        sql.afterCommit(() -> {
            known = List.of(last);
            firstWritten = firstWritten == 0 ? first : firstWritten;
        });
        return events.get(events.size() - 1);
    }

    /** A clock that was set back does not take the log with it. An edited time, or one far ahead, is not passed on. */
    private static Instant timeAfter(Sql sql, Optional<AuditEvent> newest) {
        Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        return newest.filter(event -> event.time().isAfter(now)
                        && event.time().isBefore(now.plus(LONGEST_SETBACK))
                        && EventTable.matchesItsHash(sql, event))
                .map(AuditEvent::time)
                .orElse(now);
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
                actor == null || actor.equals(NOBODY)
                        ? null
                        : new Actor(actor.accessorId(), mask(actor.name()), plain(actor.address())),
                target == null
                        ? null
                        : new Target(target.type(), plain(target.id()), mask(target.name()), plain(target.region())),
                entry.by().operationId(),
                entry.by().batchId(),
                mask(entry.reason()),
                json(entry.before()),
                json(entry.after()),
                error == null
                        ? null
                        : new Failure(
                                error.status(),
                                plain(error.method()),
                                mask(error.path()),
                                requireNonNull(mask(error.message()))),
                "");
    }

    private @Nullable String json(@Nullable Object state) {
        return state == null ? null : plain(Uuids.maskJson(Json.write(state), masking::isKnownId));
    }

    private @Nullable String mask(@Nullable String text) {
        return text == null ? null : Storable.of(masking.mask(text));
    }

    /** What is hashed has to be what the database and a UTF-8 file give back. */
    private static @Nullable String plain(@Nullable String text) {
        return text == null ? null : Storable.of(text);
    }
}
