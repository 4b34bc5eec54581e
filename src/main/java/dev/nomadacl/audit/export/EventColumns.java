package dev.nomadacl.audit.export;

import dev.nomadacl.audit.Actor;
import dev.nomadacl.audit.AuditEvent;
import dev.nomadacl.audit.Failure;
import dev.nomadacl.audit.Target;
import dev.nomadacl.web.Download.Column;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An event as a CSV row. */
final class EventColumns {
    static final List<Column<AuditEvent>> ALL = List.of(
            new Column<>("seq", AuditEvent::seq),
            new Column<>("time", AuditEvent::time),
            new Column<>("action", AuditEvent::action),
            new Column<>("outcome", event -> event.outcome().label()),
            new Column<>("source", event -> event.source().label()),
            inner("actorAccessorId", AuditEvent::actor, Actor::accessorId),
            inner("actorName", AuditEvent::actor, Actor::name),
            inner("actorAddress", AuditEvent::actor, Actor::address),
            inner("targetType", AuditEvent::target, Target::type),
            inner("targetId", AuditEvent::target, Target::id),
            inner("targetName", AuditEvent::target, Target::name),
            inner("targetRegion", AuditEvent::target, Target::region),
            new Column<>("operationId", AuditEvent::operationId),
            new Column<>("batchId", AuditEvent::batchId),
            new Column<>("reason", AuditEvent::reason),
            new Column<>("before", AuditEvent::before),
            new Column<>("after", AuditEvent::after),
            inner("errorStatus", AuditEvent::error, Failure::status),
            inner("errorMethod", AuditEvent::error, Failure::method),
            inner("errorPath", AuditEvent::error, Failure::path),
            inner("errorMessage", AuditEvent::error, Failure::message),
            new Column<>("hash", AuditEvent::hash));

    private EventColumns() {}

    private static <P> Column<AuditEvent> inner(
            String name, Function<AuditEvent, @Nullable P> part, Function<P, @Nullable Object> field) {
        return new Column<>(name, event -> {
            P value = part.apply(event);
            return value == null ? null : field.apply(value);
        });
    }
}
