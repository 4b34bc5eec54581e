package dev.nomadacl.audit;

import dev.nomadacl.store.Store;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** What the log says of one object, for that object's own page. */
@Component
public final class AuditHistory {
    private static final int MOST_EVENTS = 50;

    private final Store store;

    AuditHistory(Store store) {
        this.store = store;
    }

    /** The newest events about it other than views, newest first. */
    public Mono<List<AuditEvent>> of(String type, String id) {
        return store.read(sql -> sql.list(
                "select * from audit_event where target_id = ? and target_type = ? and action not like '%.view'"
                        + " order by target_id, seq desc fetch first ? rows only",
                EventTable::read, id, type, MOST_EVENTS));
    }

    /** When the log last grew, if it has begun. */
    public Mono<Optional<Instant>> newestTime() {
        return store.read(sql -> EventTable.newest(sql).map(AuditEvent::time));
    }
}
