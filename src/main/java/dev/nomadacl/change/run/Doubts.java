package dev.nomadacl.change.run;

import dev.nomadacl.change.ledger.Holds;
import dev.nomadacl.change.plan.Task;
import dev.nomadacl.store.Sql;
import dev.nomadacl.text.Json;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The doubts of all batches. Open ones are stored as items that are still sending, and strays in a table of their own. */
@Component
final class Doubts {
    private final Holds holds;
    private final Set<Doubt> doubts = ConcurrentHashMap.newKeySet();

    Doubts(Holds holds) {
        this.holds = holds;
    }

    List<Doubt> all() {
        return List.copyOf(doubts);
    }

    void add(Doubt doubt) {
        if (doubts.add(doubt)) {
            holds.expect(doubt.spec(), doubt.afterIndex());
        }
    }

    void addStrays(Sql sql, List<Doubt> strays) {
        sql.updateEach(
                "insert into stray_send (batch_id, position, sent_at, after_index) values (?, ?, ?, ?)",
                strays,
                stray -> Sql.values(stray.batchId(), stray.position(), stray.sentAt(), stray.afterIndex()));
        sql.afterCommit(() -> strays.forEach(this::add));
    }

    void forget(Sql sql, List<Doubt> settled) {
        sql.updateEach(
                "delete from stray_send where batch_id = ? and position = ? and sent_at = ?",
                settled.stream().filter(Doubt::stray).toList(),
                Doubts::key);
        sql.afterCommit(() -> settled.stream()
                .filter(doubts::remove)
                .forEach(doubt -> holds.stopExpecting(doubt.spec(), doubt.afterIndex())));
    }

    static List<Doubt> storedStrays(Sql sql) {
        return sql.list(
                """
                select s.batch_id, s.position, s.sent_at, i.task, s.after_index from stray_send s
                join batch_item i on i.batch_id = s.batch_id and i.position = s.position""",
                (row, number) -> new Doubt(
                        row.getString("batch_id"),
                        row.getInt("position"),
                        Json.read(row.getString("task"), Task.class).spec(),
                        Sql.instant(row, "sent_at"),
                        row.getLong("after_index"),
                        true));
    }

    private static @Nullable Object[] key(Doubt doubt) {
        return Sql.values(doubt.batchId(), doubt.position(), doubt.sentAt());
    }
}
