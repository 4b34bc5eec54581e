package dev.nomadacl.token;

import dev.nomadacl.audit.AuditEvent;
import dev.nomadacl.audit.AuditLog;
import dev.nomadacl.audit.Outcome;
import dev.nomadacl.change.ledger.Descriptions;
import dev.nomadacl.text.Uuids;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the log tells of one token.
 *
 * @param events newest first
 */
public record TokenStory(List<AuditEvent> events) {
    /** What the story needs, however much else has happened to the token. */
    static final List<String> MILESTONES = List.of("token.create", "token.rotate", "token.revoke", "token.expire");

    public @Nullable AuditEvent creation() {
        return successes("token.create").findFirst().orElse(null);
    }

    public @Nullable AuditEvent end() {
        return successes("token.revoke", "token.expire").findFirst().orElse(null);
    }

    /** From its creation, since later events mask the accessor of a token that has long been gone. */
    public @Nullable String replaces() {
        return successes("token.create")
                .map(event -> event.fact("replaces").asString(""))
                .filter(Uuids::isUuid)
                .findFirst()
                .orElse(null);
    }

    public List<String> replacedBy() {
        return successes("token.rotate")
                .map(event -> event.fact("replacedBy").asString(""))
                .filter(Uuids::isUuid)
                .toList();
    }

    /** Whether some of it was edited in the database into what cannot be read. */
    public boolean isDamaged() {
        return events.stream().anyMatch(event -> event.action().equals(AuditLog.UNREADABLE))
                || states().anyMatch(Optional::isEmpty);
    }

    /** The newest that can be read. */
    Optional<Descriptions.TokenState> lastState() {
        return states().flatMap(Optional::stream).findFirst();
    }

    private Stream<Optional<Descriptions.TokenState>> states() {
        return successes("token.revoke", "token.expire", "token.update", "token.create")
                .map(event -> RecordedStates.token(event.after() == null ? event.before() : event.after()));
    }

    private Stream<AuditEvent> successes(String... actions) {
        return events.stream()
                .filter(event ->
                        event.outcome() == Outcome.SUCCESS && List.of(actions).contains(event.action()));
    }
}
