package dev.nomadacl.testing;

import static org.awaitility.Awaitility.await;

import dev.nomadacl.audit.AuditEvent;
import dev.nomadacl.audit.AuditHistory;
import dev.nomadacl.store.Store;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** What the log says was done to a finding, or to an object other than a token. */
public final class Recorded {
    private Recorded() {}

    /** Oldest first, once all that Nomad has done so far has been looked at for outside changes. */
    public static List<AuditEvent> about(Rig rig, String name) {
        String marker = Rig.unique("marker");
        rig.admin().createPolicy(marker, "");
        await().pollInterval(Duration.ofMillis(20))
                .until(() -> !soFar(rig, marker).isEmpty());
        return soFar(rig, name);
    }

    public static List<AuditEvent> soFar(Rig rig, String name) {
        return Stream.of("policy", "role", "auth-method", "binding-rule", "finding")
                .flatMap(type -> ids(rig, name)
                        .flatMap(id -> rig.console().bean(AuditHistory.class).of(type, id).block().stream()))
                .sorted(Comparator.comparingLong(AuditEvent::seq))
                .toList();
    }

    /** Each as its action, outcome and source. */
    public static List<String> told(List<AuditEvent> events) {
        return events.stream()
                .map(event -> event.action() + " " + event.outcome().label() + " "
                        + event.source().label())
                .toList();
    }

    private static Stream<String> ids(Rig rig, String name) {
        return rig
                .console()
                .bean(Store.class)
                .read(sql -> sql.list(
                        "select distinct target_id from audit_event where target_id is not null and (target_name = ? or target_id = ?)",
                        (row, number) -> row.getString(1),
                        name,
                        name))
                .block()
                .stream();
    }
}
