package dev.nomadacl.change.run;

import dev.nomadacl.change.plan.Task;
import dev.nomadacl.store.Sql;
import dev.nomadacl.text.Json;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The rows of {@code batch_item}. */
final class ItemTable {
    private static final String IN_ORDER = " order by batch_id, position";

    record Made(int position, Item.State state, String accessor, String name) {}

    private ItemTable() {}

    static void insert(Sql sql, String batchId, List<Item> items) {
        sql.updateEach(
                "insert into batch_item (batch_id, position, task, state, made) values (?, ?, ?, ?, ?)",
                items,
                item -> Sql.values(batchId, item.position(), Json.write(item.task()), item.state(), item.made()));
    }

    /** Stores that the next pending items may be sent from now on, and gives them. */
    static List<Item> clear(Sql sql, String batchId, int afterPosition, int limit) {
        List<Item> next = page(sql, batchId, EnumSet.of(Item.State.PENDING), afterPosition, limit);
        Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        if (!next.isEmpty()) {
            sql.update(
                    "update batch_item set state = ?, sent_at = ? where batch_id = ? and position > ? and position <= ? and state = ?",
                    Item.State.SENDING,
                    now,
                    batchId,
                    afterPosition,
                    next.get(next.size() - 1).position(),
                    Item.State.PENDING);
        }
        return next.stream().map(item -> item.cleared(now)).toList();
    }

    static void update(Sql sql, String batchId, List<Item> items) {
        sql.updateEach(
                "update batch_item set state = ?, made = ?, message = ?, doubts = ?, adopted = ? where batch_id = ? and position = ?",
                items,
                item -> Sql.values(
                        item.state(),
                        item.made(),
                        item.message(),
                        item.doubts(),
                        item.adopted(),
                        batchId,
                        item.position()));
    }

    static void retryFailed(Sql sql, String batchId) {
        sql.update(
                "update batch_item set state = ?, message = null, doubts = 0 where batch_id = ? and state = ?",
                Item.State.PENDING,
                batchId,
                Item.State.FAILED);
    }

    static Item get(Sql sql, String batchId, int position) {
        return page(sql, batchId, EnumSet.allOf(Item.State.class), position - 1, 1)
                .get(0);
    }

    static List<Item> inState(Sql sql, String batchId, Item.State state) {
        return page(sql, batchId, EnumSet.of(state), -1, Integer.MAX_VALUE);
    }

    static List<Item> withTokens(Sql sql, String batchId) {
        return sql.list(
                "select * from batch_item where batch_id = ? and made is not null" + IN_ORDER,
                ItemTable::read,
                batchId);
    }

    /** As {@link #withTokens} in a fraction of the memory. A task is read only for a name that is not known otherwise. */
    static List<Made> made(Sql sql, String batchId, Function<String, Optional<String>> knownName) {
        return sql.list(
                "select position, state, made, task from batch_item where batch_id = ? and made is not null" + IN_ORDER,
                (row, number) -> {
                    String accessor = row.getString("made");
                    String task = row.getString("task");
                    return new Made(
                            row.getInt("position"),
                            Item.State.valueOf(row.getString("state")),
                            accessor,
                            knownName
                                    .apply(accessor)
                                    .orElseGet(() ->
                                            Json.read(task, Task.class).spec().name()));
                },
                batchId);
    }

    static int countWithTokens(Sql sql, String batchId) {
        return sql.first(
                        "select count(made) from batch_item where batch_id = ?",
                        (row, number) -> row.getInt(1),
                        batchId)
                .orElse(0);
    }

    static List<Item> page(Sql sql, String batchId, Set<Item.State> states, int afterPosition, int limit) {
        String names = states.stream().map(state -> "'" + state.name() + "'").collect(Collectors.joining(", "));
        return sql.list(
                "select * from batch_item where batch_id = ? and position > ? and state in (" + names + ")" + IN_ORDER
                        + " fetch first ? rows only",
                ItemTable::read,
                batchId,
                afterPosition,
                limit);
    }

    private static Item read(ResultSet row, int number) throws SQLException {
        return new Item(
                row.getInt("position"),
                Json.read(row.getString("task"), Task.class),
                Item.State.valueOf(row.getString("state")),
                Sql.instantOrNull(row, "sent_at"),
                row.getString("made"),
                row.getString("message"),
                row.getInt("doubts"),
                row.getBoolean("adopted"));
    }
}
