package dev.nomadacl.testing;

import dev.nomadacl.Console;
import dev.nomadacl.audit.AuditLog;
import dev.nomadacl.audit.Entry;
import dev.nomadacl.store.Store;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** Writes events, and reaches the database, past the console's routes. */
public final class Events {
    private Events() {}

    public static void write(Console console, int count, IntFunction<Entry> entry) {
        AuditLog log = console.bean(AuditLog.class);
        for (int from = 0; from < count; from += 1_000) {
            List<Entry> entries = IntStream.range(from, Math.min(count, from + 1_000))
                    .mapToObj(entry)
                    .toList();
            console.bean(Store.class).run(sql -> log.append(sql, entries)).block();
        }
    }

    public static void sql(Rig rig, String statement, Object... values) {
        rig.console()
                .bean(Store.class)
                .run(sql -> sql.update(statement, values))
                .block();
    }

    public static JsonNode verify(Api api) {
        return api.post("/audit/verify", null).expect(200).json();
    }

    public static Map<String, ?> tokens(String name, int count) {
        return Map.of(
                "create", List.of(Map.of("name", name, "count", count, "policies", List.of("readonly"), "ttl", "1h")));
    }
}
