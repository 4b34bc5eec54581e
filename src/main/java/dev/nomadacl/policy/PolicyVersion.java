package dev.nomadacl.policy;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.nomadacl.audit.Actor;
import dev.nomadacl.audit.AuditEvent;
import dev.nomadacl.nomad.Policy;
import dev.nomadacl.text.Json;
import dev.nomadacl.text.Uuids;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A policy as one event of the log has it.
 *
 * @param id the event's {@code seq}, with {@code -before} for the state that the event replaced
 * @param event null for a state from before the log knew the policy
 * @param masked whether the log hid a UUID in it, so that it cannot be saved as it is
 */
public record PolicyVersion(
        String id,
        @JsonIgnore @Nullable AuditEvent event,
        String description,
        String rules,
        Policy.@Nullable JobAcl jobAcl,
        boolean masked) {

    /** Newest first. Each event holds the state that it left; the oldest also holds the one that it found. */
    static List<PolicyVersion> in(List<AuditEvent> changes) {
        List<PolicyVersion> versions = new ArrayList<>();
        for (AuditEvent event : changes) {
            Optional.ofNullable(event.after())
                    .ifPresent(state -> versions.add(of(String.valueOf(event.seq()), event, state)));
        }
        if (!changes.isEmpty()) {
            AuditEvent oldest = changes.get(changes.size() - 1);
            Optional.ofNullable(oldest.before())
                    .ifPresent(state -> versions.add(of(oldest.seq() + "-before", null, state)));
        }
        return versions;
    }

    @JsonProperty
    public @Nullable Instant time() {
        return event == null ? null : event.time();
    }

    @JsonProperty
    public @Nullable Actor actor() {
        return event == null ? null : event.actor();
    }

    Policy named(String name) {
        return new Policy(name, description, rules, jobAcl, 0, 0);
    }

    private static PolicyVersion of(String id, @Nullable AuditEvent event, String json) {
        JsonNode state = Json.MAPPER.readTree(json);
        return new PolicyVersion(
                id,
                event,
                state.path("description").asString(),
                state.path("rules").asString(),
                state.hasNonNull("jobAcl") ? Json.MAPPER.treeToValue(state.path("jobAcl"), Policy.JobAcl.class) : null,
                json.contains(Uuids.MASK));
    }
}
