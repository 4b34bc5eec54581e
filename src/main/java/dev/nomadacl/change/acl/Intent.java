package dev.nomadacl.change.acl;

import dev.nomadacl.audit.Attribution;
import dev.nomadacl.audit.Entry;
import dev.nomadacl.audit.Outcome;
import dev.nomadacl.audit.Target;
import dev.nomadacl.change.ledger.Key;
import dev.nomadacl.nomad.AclObject;
import dev.nomadacl.nomad.Kind;
import java.util.Optional;

/**
 * What is stored of a write until its outcome is: enough to recognise the result after a restart, and none of its text.
 *
 * @param id empty for a new role or binding rule, until Nomad gives it one
 * @param wanted a hash of the state that was asked for; empty for a deletion
 * @param newerThan an index that the result is past. A new secret shows in no other way
 */
record Intent(
        String action,
        Kind kind,
        String id,
        String name,
        String wanted,
        long newerThan,
        Attribution by,
        String reason) {
    static Intent of(Proposal proposal, Attribution by, String reason) {
        AclObject subject = proposal.subject();
        return new Intent(
                proposal.action(),
                subject.kind(),
                subject.id(),
                subject.name(),
                Proposal.contentOf(proposal.after()),
                proposal.before() == null || proposal.newSecrets().isEmpty() ? 0 : subject.modifyIndex(),
                by,
                reason);
    }

    Key key() {
        return new Key(kind, id.isEmpty() ? name : id);
    }

    /** A new role is known by its name. Rules share theirs, so a new one is known by all that it says. */
    boolean isAbout(AclObject object) {
        if (!id.isEmpty()) {
            return object.id().equals(id);
        }
        return object.name().equals(name) && (kind != Kind.BINDING_RULE || isMetBy(Optional.of(object)));
    }

    boolean isMetBy(Optional<AclObject> state) {
        return Proposal.contentOf(state.orElse(null)).equals(wanted)
                && state.map(object -> object.modifyIndex() > newerThan).orElse(true);
    }

    Entry event(Outcome outcome) {
        return Entry.of(action, outcome, by)
                .on(new Target(kind.label(), id.isEmpty() ? null : id, name, null))
                .because(reason);
    }
}
