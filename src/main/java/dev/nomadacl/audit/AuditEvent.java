package dev.nomadacl.audit;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonRawValue;
import dev.nomadacl.text.Hashes;
import dev.nomadacl.text.Json;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One stored event, in the shape in which it is exported.
 *
 * @param before JSON text, as is {@code after}
 * @param hash covers this event and, through the hash of the one before, the whole log up to here
 */
public record AuditEvent(
        long seq,
        Instant time,
        String action,
        Outcome outcome,
        Source source,
        @Nullable Actor actor,
        @Nullable Target target,
        @Nullable String operationId,
        @Nullable String batchId,
        @Nullable String reason,
        @JsonRawValue @Nullable String before,
        @JsonRawValue @Nullable String after,
        @Nullable Failure error,
        String hash) {

    /** A field of {@code after}, which is a missing node if there is none. */
    public JsonNode fact(String name) {
        return Json.MAPPER.readTree(requireNonNullElse(after, "{}")).path(name);
    }

    public AuditEvent withAfter(String json) {
        return with(json, hash);
    }

    AuditEvent chainedTo(String previousHash) {
        return with(after, Hashes.sha256(previousHash + CanonicalForm.of(with(after, ""))));
    }

    private AuditEvent with(@Nullable String newAfter, String newHash) {
        return new AuditEvent(
                seq,
                time,
                action,
                outcome,
                source,
                actor,
                target,
                operationId,
                batchId,
                reason,
                before,
                newAfter,
                error,
                newHash);
    }
}
