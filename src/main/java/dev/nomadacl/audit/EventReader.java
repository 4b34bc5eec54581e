package dev.nomadacl.audit;

import dev.nomadacl.store.Store;
import java.util.List;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;

/** Reads the log a page at a time, so that a slow reader holds neither a connection nor a thread. */
@Component
public final class EventReader {
    private static final int PAGE = 1_000;

    private final Store store;

    EventReader(Store store) {
        this.store = store;
    }

    public Flux<List<AuditEvent>> oldestFirst(EventFilter filter, long after, long upTo) {
        return Flux.range(0, (int) Math.max(0, (upTo - after + PAGE - 1) / PAGE))
                .map(page -> after + (long) page * PAGE)
                .concatMap(
                        start -> store.read(sql -> EventTable.between(sql, start + 1, Math.min(upTo, start + PAGE))), 0)
                .map(page -> page.stream().filter(filter::matches).toList());
    }
}
