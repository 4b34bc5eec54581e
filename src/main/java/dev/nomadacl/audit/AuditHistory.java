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

    /** The newest changes of it that were made, newest first. */
    public Mono<List<AuditEvent>> changesOf(String type, String id) {
        return store.read(sql -> sql.list(
                "select * from audit_event where target_id = ? and target_type = ? and outcome = 'SUCCESS'"
                        + " and action not like '%.view' order by target_id, seq desc fetch first ? rows only",
                EventTable::read, id, type, MOST_EVENTS));
    }

    public Mono<List<AuditEvent>> recentActivity(int most) {
        return recent(
                "outcome = 'SUCCESS' and action not like '%.view' and action not like '%.list' and action not like '%.plan'",
                most);
    }

    public Mono<List<AuditEvent>> recentErrors(int most) {
        return recent("outcome in ('FAILURE', 'DENIED')", most);
    }

    private Mono<List<AuditEvent>> recent(String condition, int most) {
        return store.read(sql -> sql.list(
                "select * from audit_event where seq > (select max(seq) - 2000 from audit_event) and " + condition
                        + " order by seq desc fetch first ? rows only",
                EventTable::read,
                most));
    }

    /** When the log last grew, if it has begun. */
    public Mono<Optional<Instant>> newestTime() {
        return store.read(sql -> EventTable.newest(sql).map(AuditEvent::time));
    }
}
