package dev.nomadacl.change.ledger;

import static java.util.Objects.requireNonNull;

import dev.nomadacl.audit.Attribution;
import dev.nomadacl.nomad.AclObject;
import org.jspecify.annotations.Nullable;

/**
 * Something that has happened to one object.
 *
 * @param before null if it was created
 * @param after null if it is gone
 */
public record Change(
        @Nullable Known before,
        @Nullable Known after,
        Attribution by,
        @Nullable String reason) {
    public AclObject object() {
        return requireNonNull(after == null ? before : after).object();
    }
}
