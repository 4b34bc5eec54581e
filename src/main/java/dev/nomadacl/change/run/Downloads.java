package dev.nomadacl.change.run;

import static java.util.Objects.requireNonNullElse;

import dev.nomadacl.audit.Actor;
import dev.nomadacl.audit.Masking;
import dev.nomadacl.store.Sql;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArraySet;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Who has had each batch's secrets, so that what a person has seen can be found when they leave. */
@Component
public final class Downloads {
    private final Masking masking;
    private final Map<String, Set<Actor>> byBatch = new ConcurrentHashMap<>();

    Downloads(Masking masking) {
        this.masking = masking;
    }

    public Set<Actor> of(@Nullable String batchId) {
        return batchId == null ? Set.of() : Collections.unmodifiableSet(byBatch.getOrDefault(batchId, Set.of()));
    }

    void add(Sql sql, String batchId, Actor actor) {
        Actor person = new Actor(actor.accessorId(), masking.mask(requireNonNullElse(actor.name(), "")), null);
        if (!of(batchId).contains(person)) {
            sql.update(
                    "insert into batch_download (batch_id, accessor, name) values (?, ?, ?)",
                    batchId,
                    person.accessorId(),
                    person.name());
            sql.afterCommit(() -> remember(batchId, person));
        }
    }

    void load(Sql sql) {
        sql.list(
                        "select batch_id, accessor, name from batch_download",
                        (row, number) -> Map.entry(
                                row.getString("batch_id"),
                                new Actor(row.getString("accessor"), row.getString("name"), null)))
                .forEach(download -> remember(download.getKey(), download.getValue()));
    }

    private void remember(String batchId, Actor person) {
        byBatch.computeIfAbsent(batchId, first -> new CopyOnWriteArraySet<>()).add(person);
    }
}
