package dev.nomadacl.audit;

import static java.util.Objects.requireNonNullElse;

import dev.nomadacl.store.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;
import org.springframework.jdbc.core.RowMapper;

/** The rows of {@code audit_event}. Nothing here, or anywhere, updates or deletes one. */
final class EventTable {
    private static final String INSERT = """
            insert into audit_event (seq, recorded_at, action, outcome, source, actor_id, actor_name, actor_address,
                target_type, target_id, target_name, target_region, operation_id, batch_id, reason, before_state,
                after_state, error_status, error_method, error_path, error_message, hash)
            values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""";

    private EventTable() {}

    static void insert(Sql sql, List<AuditEvent> events) {
        sql.updateEach(INSERT, events, EventTable::values);
    }

    static Optional<AuditEvent> newest(Sql sql) {
        return sql.first("select * from audit_event order by seq desc fetch first 1 row only", EventTable::read);
    }

    static Optional<AuditEvent> newestAfter(Sql sql, long seq, String action) {
        return sql.first(
                "select * from audit_event where seq > ? and action = ? order by seq desc fetch first 1 row only",
                EventTable::read,
                seq,
                action);
    }

    static boolean holds(Sql sql, Head head) {
        return sql.first("select 1 from audit_event where seq = ? and hash = ?", (row, n) -> n, head.seq(), head.hash())
                .isPresent();
    }

    static boolean isBefore(Sql sql, long seq, Instant time) {
        return sql.first(
                        "select recorded_at from audit_event where seq >= ? order by seq fetch first 1 row only",
                        (row, number) -> Sql.instant(row, "recorded_at").isBefore(time),
                        seq)
                .orElse(false);
    }

    static <T> List<T> after(Sql sql, long after, long upTo, int most, RowMapper<T> row) {
        return sql.list(
                "select * from audit_event where seq > ? and seq <= ? order by seq fetch first ? rows only",
                row,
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
            return after(sql, numbers.first() - 1L, numbers.last(), count, EventTable::read);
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

    static AuditEvent read(ResultSet row, int number) throws SQLException {
        Actor actor = new Actor(row.getString("actor_id"), row.getString("actor_name"), row.getString("actor_address"));
        String targetType = row.getString("target_type");
        String message = row.getString("error_message");
        return new AuditEvent(
                row.getLong("seq"),
                Sql.instant(row, "recorded_at"),
                row.getString("action"),
                Outcome.valueOf(row.getString("outcome")),
                Source.valueOf(row.getString("source")),
                actor.equals(new Actor(null, null, null)) ? null : actor,
                targetType == null
                        ? null
                        : new Target(
                                targetType,
                                row.getString("target_id"),
                                row.getString("target_name"),
                                row.getString("target_region")),
                row.getString("operation_id"),
                row.getString("batch_id"),
                row.getString("reason"),
                row.getString("before_state"),
                row.getString("after_state"),
                message == null
                        ? null
                        : new Failure(
                                row.getObject("error_status", Integer.class),
                                row.getString("error_method"),
                                row.getString("error_path"),
                                message),
                row.getString("hash"));
    }
}
