package dev.nomadacl.change.run;

import dev.nomadacl.audit.Attribution;
import dev.nomadacl.change.Refused;
import dev.nomadacl.change.plan.Action;
import dev.nomadacl.change.plan.LeftOut;
import dev.nomadacl.store.Sql;
import dev.nomadacl.text.Json;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.type.TypeReference;

/** The rows of {@code batch}. */
final class BatchTable {
    private static final TypeReference<List<LeftOut.Group>> LEFT_OUT = new TypeReference<>() {};

    private static final TypeReference<Map<String, Long>> INDEXES = new TypeReference<>() {};

    private BatchTable() {}

    static void insert(Sql sql, Batch batch, @Nullable Idempotency once) {
        Duration overlap = batch.overlap();
        sql.update(
                """
                insert into batch (id, action, state, created_at, started_by, run_by, reason, summary, after_indexes,
                    overlap_seconds, parent_id, left_out, total, idempotency_key, request_hash)
                values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
                batch.id(),
                batch.action(),
                batch.state(),
                batch.createdAt(),
                Json.write(batch.startedBy()),
                Json.write(batch.runBy()),
                batch.reason(),
                batch.summary(),
                Json.write(batch.afterIndexes()),
                overlap == null ? null : overlap.toSeconds(),
                batch.parentId(),
                Json.write(batch.leftOut()),
                batch.counts().total(),
                once == null ? null : once.keyHash(),
                once == null ? null : once.requestHash());
    }

    static Batch get(Sql sql, String id) {
        return sql.first("select * from batch where id = ?", BatchTable::read, id)
                .orElseThrow(() -> Refused.missing("There is no such batch."));
    }

    /** The batch that this key has already started, if any. */
    static Optional<Batch> startedWith(Sql sql, Idempotency once) {
        return sql.first(
                "select * from batch where idempotency_key = ?",
                (row, number) -> {
                    if (!once.requestHash().equals(row.getString("request_hash"))) {
                        throw Refused.conflict(
                                "This Idempotency-Key was used for another request. Use a new key for a new batch.");
                    }
                    return read(row, number);
                },
                once.keyHash());
    }

    static List<Batch> newest(Sql sql, String beforeId, int limit) {
        long before = beforeId.isEmpty()
                ? Long.MAX_VALUE
                : sql.first("select number from batch where id = ?", (row, number) -> row.getLong(1), beforeId)
                        .orElse(0L);
        return sql.list(
                "select * from batch where number < ? order by number desc fetch first ? rows only",
                BatchTable::read,
                before,
                limit);
    }

    static List<Batch> unfinished(Sql sql) {
        return sql.list("select * from batch where state = ? order by number", BatchTable::read, Batch.State.RUNNING);
    }

    static void end(Sql sql, String id, Batch.State state, @Nullable String why) {
        sql.update(
                "update batch set state = ?, stop_reason = ?, ended_at = coalesce(ended_at, ?) where id = ?",
                state,
                why,
                Instant.now(),
                id);
    }

    static void resume(Sql sql, String id, Attribution by) {
        sql.update(
                "update batch set state = ?, run_by = ?, stop_reason = null, ended_at = null, failed = 0 where id = ?",
                Batch.State.RUNNING,
                Json.write(by),
                id);
    }

    static void markRolledBack(Sql sql, String id, String rollbackId) {
        sql.update("update batch set rollback_id = ? where id = ?", rollbackId, id);
    }

    static void cancelOverlap(Sql sql, String id) {
        sql.update("update batch set overlap_cancelled = true where id = ?", id);
    }

    /** Counts items that have just reached their end. */
    static void count(Sql sql, String id, List<Item> ended) {
        ToLongFunction<Item.State> in =
                state -> ended.stream().filter(item -> item.state() == state).count();
        sql.update(
                "update batch set succeeded = succeeded + ?, failed = failed + ?, unsettled = unsettled + ?, surplus = surplus + ? where id = ?",
                in.applyAsLong(Item.State.SUCCEEDED),
                in.applyAsLong(Item.State.FAILED),
                in.applyAsLong(Item.State.UNKNOWN),
                in.applyAsLong(Item.State.SURPLUS),
                id);
    }

    private static Batch read(ResultSet row, int number) throws SQLException {
        Long overlap = row.getObject("overlap_seconds", Long.class);
        return new Batch(
                row.getString("id"),
                Action.valueOf(row.getString("action")),
                Batch.State.valueOf(row.getString("state")),
                Sql.instant(row, "created_at"),
                Sql.instantOrNull(row, "ended_at"),
                Json.read(row.getString("started_by"), Attribution.class),
                Json.read(row.getString("run_by"), Attribution.class),
                row.getString("reason"),
                row.getString("summary"),
                Json.MAPPER.readValue(row.getString("after_indexes"), INDEXES),
                overlap == null ? null : Duration.ofSeconds(overlap),
                row.getBoolean("overlap_cancelled"),
                row.getString("parent_id"),
                row.getString("rollback_id"),
                row.getString("stop_reason"),
                Json.MAPPER.readValue(row.getString("left_out"), LEFT_OUT),
                new Batch.Counts(
                        row.getInt("total"),
                        row.getInt("succeeded"),
                        row.getInt("failed"),
                        row.getInt("unsettled"),
                        row.getInt("surplus")));
    }
}
