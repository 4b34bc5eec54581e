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
 * @param id empty for a new role, which is known by its name until Nomad gives it one
 * @param wanted a hash of the state that was asked for; empty for a deletion
 */
record Intent(String action, Kind kind, String id, String name, String wanted, Attribution by, String reason) {
    static Intent of(Proposal proposal, Attribution by, String reason) {
        AclObject subject = proposal.subject();
        return new Intent(
                proposal.action(),
                subject.kind(),
                subject.id(),
                subject.name(),
                Proposal.contentOf(proposal.after()),
                by,
                reason);
    }

    Key key() {
        return new Key(kind, id.isEmpty() ? name : id);
    }

    boolean isAbout(AclObject object) {
        return id.isEmpty() ? object.name().equals(name) : object.id().equals(id);
    }

    boolean isMetBy(Optional<AclObject> state) {
        return Proposal.contentOf(state.orElse(null)).equals(wanted);
    }

    Entry event(Outcome outcome) {
        return Entry.of(action, outcome, by)
                .on(new Target(kind.label(), id.isEmpty() ? null : id, name, null))
                .because(reason);
    }
}
