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
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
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

    private static final Pattern ID = Pattern.compile("(\\d{1,18})(?:-before)?");

    /** The state that each change left. */
    static List<PolicyVersion> leftBy(List<AuditEvent> changes) {
        return changes.stream()
                .flatMap(event -> of(String.valueOf(event.seq()), event, event.after()).stream())
                .toList();
    }

    /** Of changes that are newest first: also the state that the oldest one found. */
    static List<PolicyVersion> downToTheFirst(List<AuditEvent> changes) {
        List<PolicyVersion> versions = new ArrayList<>(leftBy(changes));
        if (!changes.isEmpty()) {
            AuditEvent oldest = changes.get(changes.size() - 1);
            of(oldest.seq() + "-before", null, oldest.before()).ifPresent(versions::add);
        }
        return versions;
    }

    static Optional<Long> seqIn(String id) {
        return Optional.of(ID.matcher(id)).filter(Matcher::matches).map(found -> Long.valueOf(found.group(1)));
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

    /** Empty for no state, and for one that was edited in the database into something other than a policy. */
    private static Optional<PolicyVersion> of(String id, @Nullable AuditEvent event, @Nullable String json) {
        if (json == null) {
            return Optional.empty();
        }
        try {
            JsonNode state = Json.MAPPER.readTree(json);
            return Optional.of(new PolicyVersion(
                    id,
                    event,
                    state.path("description").asString(),
                    state.required("rules").asString(),
                    state.hasNonNull("jobAcl")
                            ? Json.MAPPER.treeToValue(state.path("jobAcl"), Policy.JobAcl.class)
                            : null,
                    json.contains(Uuids.MASK)));
        } catch (JacksonException e) {
            return Optional.empty();
        }
    }
}
