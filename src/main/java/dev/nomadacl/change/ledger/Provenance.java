package dev.nomadacl.change.ledger;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.nomadacl.nomad.Token;
import dev.nomadacl.text.Hashes;
import org.jspecify.annotations.Nullable;

/**
 * What the console knows of a token and Nomad does not.
 *
 * @param batchId null if it was not made here
 * @param replaces the token that it was rotated from
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Provenance(
        @Nullable String batchId,
        @Nullable String creatorId,
        @Nullable String creator,
        @Nullable String replaces,
        @Nullable String owner,
        @Nullable String note) {

    public static final Provenance NONE = new Provenance(null, null, null, null, null, null);

    public Provenance annotated(@Nullable String newOwner, @Nullable String newNote) {
        return new Provenance(batchId, creatorId, creator, replaces, newOwner, newNote);
    }

    /** Changes whenever the token, its owner or its note does. */
    public String versionOf(Token token) {
        return owner == null && note == null
                ? String.valueOf(token.modifyIndex())
                : token.modifyIndex() + "-" + Hashes.sha256(owner + "\0" + note).substring(0, 12);
    }
}
