package dev.nomadacl.audit;

import static java.util.Objects.requireNonNullElse;

import dev.nomadacl.store.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** The rows of {@code audit_event}. Nothing here, or anywhere, updates or deletes one. */
final class EventTable {
    private static final String INSERT = """
            insert into audit_event (seq, recorded_at, action, outcome, source, actor_id, actor_name, actor_address,
                target_type, target_id, target_name, target_region, operation_id, batch_id, reason, before_state,
                after_state, error_status, error_method, error_path, error_message, hash)
            values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""";

    /** The index counts no further. */
    private static final long LAST_SEQ = Integer.MAX_VALUE;

    static final long FIRST_REACH = LAST_SEQ / 2;

    private static final Map<String, Outcome> OUTCOMES = byName(Outcome.values());
    private static final Map<String, Source> SOURCES = byName(Source.values());

    private EventTable() {}

    static void insert(Sql sql, List<AuditEvent> events) {
        sql.updateEach(INSERT, events, EventTable::values);
    }

    /** The newest within {@link #reach}, in one query for any log of under a billion events. */
    static Optional<AuditEvent> newest(Sql sql) {
        Optional<AuditEvent> newest = newestUpTo(sql, FIRST_REACH);
        return newest.isPresent() && newest.get().seq() == FIRST_REACH ? newestUpTo(sql, reach(sql)) : newest;
    }

    /**
     * A row with a higher number is, like one below 1, missing from the log. Each time that the log gets there, half of
     * the remaining numbers come within reach, so a row that was given a wild number cannot use them up.
     */
    static long reach(Sql sql) {
        long reach = FIRST_REACH;
        while (reach < LAST_SEQ && hashOf(sql, reach).isPresent()) {
            reach = (reach + LAST_SEQ + 1) / 2;
        }
        return reach;
    }

    private static Optional<AuditEvent> newestUpTo(Sql sql, long seq) {
        return sql.first(
                "select * from audit_event where seq between 1 and ? order by seq desc fetch first 1 row only",
                EventTable::read,
                seq);
    }

    static Optional<AuditEvent> newestAfter(Sql sql, long seq, String action) {
        return sql.first(
                "select * from audit_event where seq > ? and seq <= ? and action = ? order by seq desc fetch first 1 row only",
                EventTable::read,
                seq,
                reach(sql),
                action);
    }

    static boolean holds(Sql sql, Head head) {
        return hashOf(sql, head.seq()).filter(head.hash()::equals).isPresent();
    }

    static boolean matchesItsHash(Sql sql, AuditEvent event) {
        return event.chainedTo(hashOf(sql, event.seq() - 1).orElse("")).hash().equals(event.hash());
    }

    private static Optional<String> hashOf(Sql sql, long seq) {
        return sql.first("select hash from audit_event where seq = ?", (row, number) -> row.getString(1), seq);
    }

    static boolean isBefore(Sql sql, long seq, Instant time) {
        return sql.first(
                        "select recorded_at from audit_event where seq >= ? order by seq fetch first 1 row only",
                        (row, number) -> Sql.instant(row, "recorded_at").isBefore(time),
                        seq)
                .orElse(false);
    }

    static List<AuditEvent> after(Sql sql, long after, long upTo, int most) {
        return sql.list(
                "select * from audit_event where seq > ? and seq <= ? order by seq fetch first ? rows only",
                EventTable::read,
                after,
                upTo,
                most);
    }

    /** Oldest first, in a list that the caller may change. */
    static List<AuditEvent> numbered(Sql sql, RoaringBitmap numbers) {
        if (numbers.isEmpty()) {
            return new ArrayList<>();
        }
        int count = numbers.getCardinality();
        if (numbers.last() - numbers.first() < count) {
            return after(sql, numbers.first() - 1L, numbers.last(), count);
        }
        Object list = numbers.stream().asLongStream().boxed().toArray(Long[]::new);
        return sql.list("select * from audit_event where seq = any(?) order by seq", EventTable::read, list);
    }

    private static @Nullable Object[] values(AuditEvent event) {
        Actor actor = requireNonNullElse(event.actor(), new Actor(null, null, null));
        Target target = event.target();
        Failure error = event.error();
        return Sql.values(
                event.seq(),
                event.time(),
                event.action(),
                event.outcome(),
                event.source(),
                actor.accessorId(),
                actor.name(),
                actor.address(),
                target == null ? null : target.type(),
                target == null ? null : target.id(),
                target == null ? null : target.name(),
                target == null ? null : target.region(),
                event.operationId(),
                event.batchId(),
                event.reason(),
                event.before(),
                event.after(),
                error == null ? null : error.status(),
                error == null ? null : error.method(),
                error == null ? null : error.path(),
                error == null ? null : error.message(),
                event.hash());
    }

    /** By position, in the table's order: finding 22 columns by name would cost more than reading them. */
    private static AuditEvent read(ResultSet row, int number) throws SQLException {
        Actor actor = new Actor(row.getString(6), row.getString(7), row.getString(8));
        String targetType = row.getString(9);
        String message = row.getString(21);
        Outcome outcome = OUTCOMES.get(row.getString(4));
        Source source = SOURCES.get(row.getString(5));
        AuditEvent event = new AuditEvent(
                row.getLong(1),
                row.getObject(2, OffsetDateTime.class).toInstant(),
                row.getString(3),
                requireNonNullElse(outcome, Outcome.UNKNOWN),
                requireNonNullElse(source, Source.CONSOLE),
                actor.equals(new Actor(null, null, null)) ? null : actor,
                targetType == null
                        ? null
                        : new Target(targetType, row.getString(10), row.getString(11), row.getString(12)),
                row.getString(13),
                row.getString(14),
                row.getString(15),
                row.getString(16),
                row.getString(17),
                message == null
                        ? null
                        : new Failure(row.getObject(18, Integer.class), row.getString(19), row.getString(20), message),
                row.getString(22));
        return outcome != null && source != null && Unreadable.hasSoundValues(event)
                ? event
                : Unreadable.standIn(event, row.getString(4), row.getString(5));
    }

    private static <E extends Enum<E>> Map<String, E> byName(E[] constants) {
        return Arrays.stream(constants).collect(Collectors.toMap(Enum::name, constant -> constant));
    }
}
