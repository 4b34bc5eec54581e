package dev.nomadacl.permissions;

import dev.nomadacl.access.Access;
import dev.nomadacl.audit.AuditNotes;
import dev.nomadacl.change.Refused;
import dev.nomadacl.change.ledger.Descriptions;
import dev.nomadacl.grants.Rulebook;
import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.nomad.AclObject;
import dev.nomadacl.nomad.Role;
import dev.nomadacl.nomad.Token;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.text.Words;
import dev.nomadacl.web.BadInput;
import dev.nomadacl.web.Form;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Finds what a route asks about. What was typed never goes to Nomad or the log, since it may be a secret. */
@Component
final class Principals {
    /** The routes below a token, role or policy. */
    static final String ROUTE = "/{kind:tokens|roles|policies}/{id}/access";

    private final Inventory inventory;
    private final Descriptions descriptions;
    private final AuditNotes notes;

    Principals(Inventory inventory, Descriptions descriptions, AuditNotes notes) {
        this.inventory = inventory;
        this.descriptions = descriptions;
        this.notes = notes;
    }

    Principal find(Rulebook book, String kind, String id, Caller caller) {
        AclObject found = switch (kind) {
            case "tokens" -> inventory.token(id.toLowerCase(Locale.ROOT));
            case "roles" -> book.roleNamed(id);
            default -> book.policy(id);
        };
        if (found == null) {
            throw Refused.missing("There is no such token, role or policy.");
        }
        notes.viewed(caller, descriptions.targetOf(found));
        String label = found.kind().label();
        if (found instanceof Token token) {
            return new Principal(
                    label,
                    token.name(),
                    "/tokens/" + token.id(),
                    book.holding(token).access(),
                    token.expiredAt(Instant.now()));
        }
        Access access = book.access(found instanceof Role role ? role.policies() : List.of(found.name()));
        return new Principal(label, found.name(), "/" + kind + "/" + found.name(), access, false);
    }

    /** A token that has any number of {@code policy} and {@code role}, by name, or {@code management}. */
    Principal imagine(Rulebook book, Form request) {
        List<String> roleIds = request.all("role").stream()
                .map(name -> Optional.ofNullable(book.roleNamed(name))
                        .orElseThrow(() -> new BadInput("role", "There is no role " + Words.quote(name) + "."))
                        .id())
                .toList();
        Access access = request.flag("management")
                ? Access.management(book.vocabulary())
                : book.holding(request.all("policy"), roleIds).access();
        return new Principal("token", "", "", access, false);
    }
}
