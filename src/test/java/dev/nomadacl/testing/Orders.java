package dev.nomadacl.testing;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Bodies for {@code POST /batches}. */
public final class Orders {

    private Orders() {}

    /** A row of client tokens that last an hour. The further arguments are columns and their values, in turn. */
    public static Map<String, Object> clients(String name, int count, Object... more) {
        Map<String, Object> row =
                new HashMap<>(Map.of("name", name, "count", count, "policies", List.of("readonly"), "ttl", "1h"));
        for (int i = 0; i < more.length; i += 2) {
            row.put((String) more[i], more[i + 1]);
        }
        return row;
    }

    public static Map<String, Object> creating(String name, int count, Object... more) {
        return Map.of("create", List.of(clients(name, count, more)));
    }

    public static Map<String, Object> revoking(List<String> accessors) {
        return Map.of("revoke", accessors);
    }

    public static Map<String, Object> rotating(List<String> accessors, String overlap) {
        return Map.of("rotate", accessors, "overlap", overlap);
    }
}
