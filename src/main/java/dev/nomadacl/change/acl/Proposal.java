package dev.nomadacl.change.acl;

import static java.util.Objects.requireNonNull;

import dev.nomadacl.change.Refused;
import dev.nomadacl.change.ledger.Descriptions;
import dev.nomadacl.nomad.AclObject;
import dev.nomadacl.nomad.Role;
import dev.nomadacl.text.Hashes;
import dev.nomadacl.text.Json;
import org.jspecify.annotations.Nullable;

/**
 * One change of a policy or role.
 *
 * @param before the object as its author saw it; null to create it
 * @param after null to delete it. Its indexes mean nothing, and a new role's id is empty
 */
public record Proposal(@Nullable AclObject before, @Nullable AclObject after) {
    public AclObject subject() {
        return requireNonNull(before == null ? after : before);
    }

    /** Such as {@code policy.update}. */
    public String action() {
        return subject().kind().label() + (before == null ? ".create" : after == null ? ".delete" : ".update");
    }

    public boolean changesNothing() {
        return contentOf(before).equals(contentOf(after));
    }

    /** What a form or an {@code If-Match} sends back, to show which state it began from. */
    public static String versionOf(@Nullable AclObject object) {
        return object == null ? "0" : String.valueOf(object.modifyIndex());
    }

    /** @param version null to go on from whatever is there */
    public Proposal basedOn(@Nullable String version) {
        if (version != null && !version.equals(versionOf(before))) {
            throw overtaken();
        }
        return this;
    }

    Refused overtaken() {
        String kind = subject().kind().label();
        return Refused.conflict("Someone else "
                + (before == null ? "made or deleted a " + kind + " of this name" : "changed this " + kind)
                + " meanwhile, so nothing was changed. Preview again to compare with what is there now.");
    }

    /** Equal for states that say the same, whatever their ids, indexes and order of policies. */
    static String contentOf(@Nullable AclObject state) {
        AclObject ordered = state instanceof Role role
                ? new Role(
                        "",
                        role.name(),
                        role.description(),
                        role.policies().stream().distinct().sorted().toList(),
                        0,
                        0)
                : state;
        return ordered == null ? "" : Hashes.sha256(Json.write(Descriptions.stateOf(ordered)));
    }
}
