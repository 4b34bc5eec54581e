package dev.nomadacl.change.run;

import dev.nomadacl.store.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How many batches, and how many of their items, are in each state. */
public record BatchTotals(Map<Batch.State, Long> batches, Map<String, Long> items) {
    private static final List<String> ITEM_STATES = List.of("succeeded", "failed", "unknown", "surplus", "pending");

    static BatchTotals read(Sql sql) {
        Map<Batch.State, Long> batches = new EnumMap<>(Batch.State.class);
        Arrays.stream(Batch.State.values()).forEach(state -> batches.put(state, 0L));
        sql.list(
                        "select state, count(*) from batch group by state",
                        (row, n) -> Map.entry(Batch.State.valueOf(row.getString(1)), row.getLong(2)))
                .forEach(count -> batches.put(count.getKey(), count.getValue()));
        String sums =
                "select sum(succeeded), sum(failed), sum(unsettled), sum(surplus), sum(total - succeeded - failed - unsettled) from batch";
        return new BatchTotals(batches, sql.first(sums, (row, n) -> items(row)).orElseThrow());
    }

    private static Map<String, Long> items(ResultSet sums) throws SQLException {
        Map<String, Long> items = new HashMap<>();
        for (int i = 0; i < ITEM_STATES.size(); i++) {
            items.put(ITEM_STATES.get(i), sums.getLong(i + 1));
        }
        return items;
    }
}
