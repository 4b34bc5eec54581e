package dev.nomadacl.change.ledger;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.nomadacl.audit.Entry;
import dev.nomadacl.audit.Source;
import dev.nomadacl.audit.Target;
import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.nomad.AclObject;
import dev.nomadacl.nomad.Token;
import dev.nomadacl.text.Json;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Words a change for the audit log. */
@Component
public final class Descriptions {
    /** A token in an event's before and after. */
    public record TokenState(
            String name,
            String type,
            List<String> policies,
            List<String> roles,
            boolean global,
            @Nullable String region,
            Instant createdAt,
            @Nullable Instant expiresAt,
            @Nullable String owner,
            @Nullable String note,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String replaces) {}

    private final Inventory inventory;

    Descriptions(Inventory inventory) {
        this.inventory = inventory;
    }

    public Target targetOf(AclObject object) {
        return Target.of(object, object instanceof Token token ? token.region() : null);
    }

    public TokenState stateOf(Token token, Provenance provenance) {
        return new TokenState(
                token.name(),
                token.type(),
                token.policies(),
                inventory.roleNames(token.roleIds()),
                token.global(),
                token.region(),
                token.createdAt(),
                token.expiresAt(),
                provenance.owner(),
                provenance.note(),
                provenance.replaces());
    }

    /** An object other than a token, as it appears in an event. */
    public static JsonNode stateOf(AclObject object) {
        ObjectNode state = Json.MAPPER.valueToTree(object);
        return state.remove(List.of("id", "createIndex", "modifyIndex"));
    }

    Entry eventFor(Change change) {
        AclObject object = change.object();
        return Entry.success(object.kind().label() + "." + verb(change), change.by())
                .on(targetOf(object))
                .because(change.reason())
                .changing(stateOf(change.before()), stateOf(change.after()));
    }

    private @Nullable Object stateOf(@Nullable Known known) {
        if (known == null) {
            return null;
        }
        return known.object() instanceof Token token ? stateOf(token, known.provenance()) : stateOf(known.object());
    }

    /** Nomad sends the same event for both, so an expired token that goes without our asking counts as collected. */
    private static String verb(Change change) {
        if (change.after() != null) {
            return change.before() == null ? "create" : "update";
        }
        if (change.object() instanceof Token token) {
            return change.by().source() == Source.OUTSIDE && token.expiredAt(Instant.now()) ? "expire" : "revoke";
        }
        return "delete";
    }
}
