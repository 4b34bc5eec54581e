package dev.nomadacl.change.acl;

import static java.util.Objects.requireNonNull;

import dev.nomadacl.change.Refused;
import dev.nomadacl.change.ledger.Descriptions;
import dev.nomadacl.nomad.AclObject;
import dev.nomadacl.nomad.AuthSecret;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.nomad.Role;
import dev.nomadacl.nomad.Secret;
import dev.nomadacl.text.Hashes;
import dev.nomadacl.text.Json;
import dev.nomadacl.text.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One change of anything but a token.
 *
 * @param before the object as its author saw it; null to create it
 * @param after null to delete it. Its indexes mean nothing, and the id of a new role or binding rule is empty
 * @param newSecrets those to give an auth method. They go to Nomad, and nowhere else
 */
public record Proposal(@Nullable AclObject before, @Nullable AclObject after, Map<AuthSecret, Secret> newSecrets) {

    /** A shorter secret could be part of any text by chance. */
    private static final int TELLING_LENGTH = 8;

    public Proposal(@Nullable AclObject before, @Nullable AclObject after) {
        this(before, after, Map.of());
    }

    public AclObject subject() {
        return requireNonNull(before == null ? after : before);
    }

    /** Such as {@code policy.update}. */
    public String action() {
        return subject().kind().label() + (before == null ? ".create" : after == null ? ".delete" : ".update");
    }

    public boolean changesNothing() {
        return newSecrets.isEmpty() && contentOf(before).equals(contentOf(after));
    }

    public List<AuthSecret> replacedSecrets() {
        return newSecrets.keySet().stream().sorted().toList();
    }

    /** Whether storing this would store the secret. Both are compared as JSON, which escapes quotes and the like. */
    public static boolean givesAway(Object stored, Secret secret) {
        String value = secret.reveal().strip();
        String quoted = Json.write(value);
        return value.length() >= TELLING_LENGTH
                && Json.write(stored).contains(quoted.substring(1, quoted.length() - 1));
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

    /** Whether Nomad answered the write with the state from before it, though another was asked for. */
    boolean isIgnoredIn(Optional<AclObject> reply) {
        String stored = contentOf(reply.orElse(null));
        return stored.equals(contentOf(before)) && !stored.equals(contentOf(after));
    }

    public static Refused nameTaken(Kind kind, String name) {
        return Refused.conflict((kind == Kind.AUTH_METHOD ? "There is an " : "There is a ") + kind.noun() + " "
                + Words.quote(name) + " already. Choose another name, or edit that one.");
    }

    Refused overtaken() {
        return Refused.conflict("Someone else " + (before == null ? "made or deleted" : "changed") + " this "
                + subject().kind().noun()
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
