package dev.nomadacl.role;

import dev.nomadacl.audit.AuditNotes;
import dev.nomadacl.audit.Target;
import dev.nomadacl.change.Fault;
import dev.nomadacl.change.Limits;
import dev.nomadacl.change.Refused;
import dev.nomadacl.change.acl.Proposal;
import dev.nomadacl.grants.Roster;
import dev.nomadacl.grants.Rulebook;
import dev.nomadacl.grants.Rulebooks;
import dev.nomadacl.grants.TextSearch;
import dev.nomadacl.grants.Usage;
import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.nomad.Feature;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.nomad.Policy;
import dev.nomadacl.nomad.Role;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Finds roles and drafts changes of them. A page and its API route both come here. */
@Component
final class Roles {
    static final Role BLANK = new Role("", "", "", List.of(), 0, 0);

    private final Inventory inventory;
    private final Roster roster;
    private final Rulebooks rulebooks;
    private final AuditNotes notes;

    Roles(Inventory inventory, Roster roster, Rulebooks rulebooks, AuditNotes notes) {
        this.inventory = inventory;
        this.roster = roster;
        this.rulebooks = rulebooks;
        this.notes = notes;
    }

    /** Why this cluster has no roles, or null if it can. */
    @Nullable
    String lacking() {
        return inventory.cluster().lacks(Feature.ROLES);
    }

    Role existing(Rulebook book, String name) {
        refuseIfLacking();
        return Optional.ofNullable(book.roleNamed(name))
                .orElseThrow(() -> Refused.missing("There is no role of this name."));
    }

    Mono<List<RoleRow>> search(String q, Caller caller) {
        notes.listed(caller, "role");
        return rulebooks.readFresh(caller, book -> {
            Usage usage = roster.usage(book);
            return book.roles().stream()
                    .filter(TextSearch.of(
                            q,
                            role -> Stream.concat(
                                    Stream.of(role.name(), role.description()), role.policies().stream())))
                    .map(role -> RoleRow.of(role, book, usage))
                    .toList();
        });
    }

    RoleRow row(Role role, Rulebook book) {
        return RoleRow.of(role, book, roster.usage(book));
    }

    Role viewed(Role role, Caller caller) {
        notes.viewed(caller, Target.of(role, null));
        return role;
    }

    /** @param old {@link #BLANK} to create one */
    Proposal change(Rulebook book, Role old, String name, String description, List<String> policies) {
        refuseIfLacking();
        Role namesake = book.roleNamed(name);
        if (namesake != null && !namesake.id().equals(old.id())) {
            throw Proposal.nameTaken(Kind.ROLE, name);
        }
        List<String> distinct = policies.stream().distinct().toList();
        checkPolicies(book, distinct);
        return new Proposal(old.id().isEmpty() ? null : old, new Role(old.id(), name, description, distinct, 0, 0));
    }

    private static void checkPolicies(Rulebook book, List<String> policies) {
        if (policies.isEmpty()) {
            throw Refused.invalid("policies", "A role needs at least one policy.");
        }
        List<String> known = book.policies().stream().map(Policy::name).toList();
        List<Fault> faults = book.missing(policies).stream()
                .limit(Limits.GRANTS_PER_TOKEN)
                .map(name -> new Fault(null, "policies", Words.noSuch("policy", name, known)))
                .toList();
        if (!faults.isEmpty()) {
            throw Refused.invalid(faults);
        }
    }

    private void refuseIfLacking() {
        String why = lacking();
        if (why != null) {
            throw Refused.invalid(null, why);
        }
    }
}
