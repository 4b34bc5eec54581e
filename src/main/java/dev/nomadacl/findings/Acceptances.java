package dev.nomadacl.findings;

import static java.util.Objects.requireNonNull;

import dev.nomadacl.audit.Attribution;
import dev.nomadacl.audit.AuditLog;
import dev.nomadacl.audit.Entry;
import dev.nomadacl.audit.Target;
import dev.nomadacl.change.Refused;
import dev.nomadacl.nomad.AclObject;
import dev.nomadacl.store.Sql;
import dev.nomadacl.store.Store;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** The rows of {@code accepted_finding}, and a copy in memory. Each covers one object as it was, so a change reopens its finding. */
@Component
final class Acceptances {
    private static final int MOST_IDS_IN_EVENT = 1_000;

    private record Row(Concern concern, String subject, long version, Acceptance acceptance) {}

    private final Store store;
    private final AuditLog log;
    private final Future<?> loaded;
    private final Map<Concern, Map<String, Row>> rows = new EnumMap<>(Concern.class);

    Acceptances(Store store, AuditLog log) {
        this.store = store;
        this.log = log;
        Arrays.stream(Concern.values()).forEach(concern -> rows.put(concern, new ConcurrentHashMap<>()));
        this.loaded = store.writeEventually(Acceptances::load)
                .doOnNext(stored -> stored.forEach(this::remember))
                .toFuture();
    }

    /** Until then, something that was accepted would be taken for open. */
    void requireLoaded() {
        if (!loaded.isDone()) {
            throw Refused.unavailable("The console is still reading which findings were accepted. Try again shortly.");
        }
    }

    @Nullable
    Acceptance of(Concern concern, AclObject subject, LocalDate today) {
        Map<String, Row> own = rowsOf(concern);
        Row row = own.isEmpty() ? null : own.get(subject.id());
        return row != null
                        && row.version() == subject.modifyIndex()
                        && today.isBefore(row.acceptance().until())
                ? row.acceptance()
                : null;
    }

    Mono<Void> accept(Concern concern, List<AclObject> subjects, Acceptance acceptance, Attribution by) {
        List<Row> added = subjects.stream()
                .map(subject -> new Row(concern, subject.id(), subject.modifyIndex(), acceptance))
                .toList();
        Entry event = event("finding.accept", concern, subjects, Map.of("until", acceptance.until()), by)
                .because(acceptance.reason());
        return store.run(sql -> {
            delete(sql, concern, subjects);
            sql.updateEach(
                    "insert into accepted_finding (finding, subject, subject_version, review_on, reason, accepted_by) values (?, ?, ?, ?, ?, ?)",
                    added,
                    row -> Sql.values(
                            concern,
                            row.subject(),
                            row.version(),
                            acceptance.until(),
                            acceptance.reason(),
                            acceptance.by()));
            log.append(sql, List.of(event));
            sql.afterCommit(() -> added.forEach(this::remember));
        });
    }

    Mono<Void> reopen(Concern concern, List<AclObject> subjects, Attribution by) {
        return store.run(sql -> {
            delete(sql, concern, subjects);
            log.append(sql, List.of(event("finding.reopen", concern, subjects, Map.of(), by)));
            sql.afterCommit(() -> subjects.forEach(subject -> rowsOf(concern).remove(subject.id())));
        });
    }

    private static Entry event(
            String action, Concern concern, List<AclObject> subjects, Map<String, ?> more, Attribution by) {
        Map<String, Object> details = new TreeMap<>(more);
        details.put("total", subjects.size());
        details.put(
                "subjects",
                subjects.stream().limit(MOST_IDS_IN_EVENT).map(AclObject::id).toList());
        return Entry.success(action, by)
                .on(new Target("finding", concern.id(), concern.title(), null))
                .with(details);
    }

    private static void delete(Sql sql, Concern concern, List<AclObject> subjects) {
        sql.updateEach(
                "delete from accepted_finding where finding = ? and subject = ?",
                subjects,
                subject -> Sql.values(concern, subject.id()));
    }

    private static List<Row> load(Sql sql) {
        sql.update("delete from accepted_finding where review_on <= ?", LocalDate.now(ZoneOffset.UTC));
        return sql.list(
                "select * from accepted_finding",
                (row, number) -> new Row(
                        Concern.valueOf(row.getString("finding")),
                        row.getString("subject"),
                        row.getLong("subject_version"),
                        new Acceptance(
                                row.getObject("review_on", LocalDate.class),
                                row.getString("reason"),
                                row.getString("accepted_by"))));
    }

    private void remember(Row row) {
        rowsOf(row.concern()).put(row.subject(), row);
    }

    private Map<String, Row> rowsOf(Concern concern) {
        return requireNonNull(rows.get(concern));
    }
}
