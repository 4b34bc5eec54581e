package dev.nomadacl.policy;

import dev.nomadacl.audit.AuditNotes;
import dev.nomadacl.audit.Target;
import dev.nomadacl.change.Refused;
import dev.nomadacl.change.acl.Proposal;
import dev.nomadacl.grants.Roster;
import dev.nomadacl.grants.Rulebook;
import dev.nomadacl.grants.Rulebooks;
import dev.nomadacl.grants.TextSearch;
import dev.nomadacl.grants.Usage;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.nomad.Policy;
import dev.nomadacl.signin.Caller;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Finds policies. A page and its API route both come here. */
@Component
final class Policies {
    private final Roster roster;
    private final Rulebooks rulebooks;
    private final AuditNotes notes;

    Policies(Roster roster, Rulebooks rulebooks, AuditNotes notes) {
        this.roster = roster;
        this.rulebooks = rulebooks;
        this.notes = notes;
    }

    static Policy blank(String name) {
        return new Policy(name, "", "", null, 0, 0);
    }

    static Policy existing(Rulebook book, String name) {
        return Optional.ofNullable(book.policy(name)).orElseThrow(Policies::noSuchPolicy);
    }

    static Refused noSuchPolicy() {
        return Refused.missing("There is no policy of this name.");
    }

    /** Nomad would overwrite a policy of the same name without a word. */
    static Proposal creation(Rulebook book, Policy wanted) {
        if (book.policy(wanted.name()) != null) {
            throw Proposal.nameTaken(Kind.POLICY, wanted.name());
        }
        return new Proposal(null, wanted);
    }

    Mono<List<PolicyRow>> search(String q, Caller caller) {
        notes.listed(caller, "policy");
        return rulebooks.readFresh(caller, book -> {
            Usage usage = roster.usage(book);
            return book.policies().stream()
                    .filter(TextSearch.of(q, policy -> Stream.of(policy.name(), policy.description(), policy.rules())))
                    .map(policy -> PolicyRow.of(policy, book, usage))
                    .toList();
        });
    }

    PolicyRow row(Policy policy, Rulebook book) {
        return PolicyRow.of(policy, book, roster.usage(book));
    }

    Policy viewed(Policy policy, Caller caller) {
        notes.viewed(caller, Target.of(policy, null));
        return policy;
    }
}
