package dev.nomadacl.change.plan;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.nomadacl.nomad.TokenSpec;
import org.jspecify.annotations.Nullable;

/**
 * One token's share of a plan.
 *
 * @param spec the token to make, the state to edit it to, or a description of the one to revoke
 * @param subject the existing token that is revoked, replaced or edited; null in a revocation if it was already gone
 * @param subjectVersion the subject as it was previewed: if it has changed since, it is not copied or edited
 * @param keeps a token that has to be valid for the subject to be revoked
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Task(
        TokenSpec spec,
        @Nullable String owner,
        @Nullable String note,
        @Nullable String subject,
        @Nullable String subjectVersion,
        @Nullable String keeps) {

    static Task create(TokenSpec spec, @Nullable String owner, @Nullable String note) {
        return new Task(spec, owner, note, null, null, null);
    }
}
