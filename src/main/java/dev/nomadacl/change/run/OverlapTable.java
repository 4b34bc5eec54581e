package dev.nomadacl.change.run;

import dev.nomadacl.store.Sql;
import java.time.Instant;
import java.util.List;
import java.util.Set;

/** The rows of {@code scheduled_revocation}: the old tokens of rotations whose new secrets have been downloaded. */
final class OverlapTable {
    private OverlapTable() {}

    /** A second download moves nothing. Gives the number of revocations that are new. */
    static int schedule(Sql sql, String batchId, List<Integer> positions, Instant due) {
        Set<Integer> known = Set.copyOf(sql.list(
                "select position from scheduled_revocation where batch_id = ?",
                (row, number) -> row.getInt(1),
                batchId));
        List<Integer> fresh =
                positions.stream().filter(position -> !known.contains(position)).toList();
        sql.updateEach(
                "insert into scheduled_revocation (batch_id, position, due_at) values (?, ?, ?)",
                fresh,
                position -> Sql.values(batchId, position, due));
        return fresh.size();
    }

    static void cancel(Sql sql, String batchId) {
        BatchTable.cancelOverlap(sql, batchId);
        sql.update("delete from scheduled_revocation where batch_id = ? and due_at is not null", batchId);
    }

    static BatchReports.Scheduled scheduled(Sql sql, String batchId) {
        return sql.first(
                        "select count(*) as total, count(due_at) as waiting, min(due_at) as first_due from scheduled_revocation where batch_id = ?",
                        (row, number) -> new BatchReports.Scheduled(
                                row.getInt("waiting"),
                                Sql.instantOrNull(row, "first_due"),
                                row.getInt("total") > row.getInt("waiting")),
                        batchId)
                .orElseThrow();
    }

    static List<String> batchesDue(Sql sql, Instant now) {
        return sql.list(
                "select distinct batch_id from scheduled_revocation where due_at > ? and due_at <= ?",
                (row, number) -> row.getString(1),
                Instant.EPOCH,
                now);
    }

    static List<Item> itemsDue(Sql sql, String batchId, Instant now) {
        Set<Integer> due = Set.copyOf(sql.list(
                "select position from scheduled_revocation where batch_id = ? and due_at <= ?",
                (row, number) -> row.getInt(1),
                batchId,
                now));
        return ItemTable.withTokens(sql, batchId).stream()
                .filter(item -> due.contains(item.position()))
                .toList();
    }

    /** Gives the number of revocations that were still waiting. Their rows stay, so that they are not scheduled again. */
    static int handOver(Sql sql, String batchId, Instant now) {
        return sql.update(
                "update scheduled_revocation set due_at = null where batch_id = ? and due_at <= ?", batchId, now);
    }
}
