package dev.nomadacl.grants;

import dev.nomadacl.change.Sender;
import dev.nomadacl.change.acl.AclWriter;
import dev.nomadacl.change.acl.Proposal;
import dev.nomadacl.change.acl.Screening;
import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.nomad.AclObject;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.nomad.Policy;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.web.LineDiff;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** The two things that become of a proposed change of anything but a token: it is reviewed, or it is made. */
@Component
public final class AclChanges {
    private final Inventory inventory;
    private final Roster roster;
    private final Rulebooks rulebooks;
    private final Screening screening;
    private final AclWriter writer;

    AclChanges(Inventory inventory, Roster roster, Rulebooks rulebooks, Screening screening, AclWriter writer) {
        this.inventory = inventory;
        this.roster = roster;
        this.rulebooks = rulebooks;
        this.screening = screening;
        this.writer = writer;
    }

    /** @param shown the JSON form of an object of this kind */
    public AclApi api(Kind kind, BiFunction<AclObject, Rulebook, Object> shown) {
        return new AclApi(kind, shown, rulebooks, this);
    }

    /** Drafts it from the cluster as it is now, and checks it. */
    Mono<Proposal> propose(Kind kind, Caller caller, Function<Rulebook, Proposal> draft) {
        return screening.screen(kind, caller, rulebooks.readFresh(kind, caller, draft));
    }

    /** Gives the new state, or nothing after a deletion. */
    Mono<AclObject> make(Proposal proposal, String reason, Caller caller) {
        return writer.apply(proposal, Sender.of(caller), reason);
    }

    Mono<Review> review(Proposal proposal, int tokensPerGroup) {
        return rulebooks.read(book -> new Review(
                proposal.action(),
                Proposal.versionOf(proposal.before()),
                proposal.changesNothing(),
                LineDiff.of(Facts.of(proposal.before()), Facts.of(proposal.after()) + newSecrets(proposal)),
                LineDiff.of(rules(proposal.before()), rules(proposal.after())),
                book.parse(proposal.subject().name(), rules(proposal.after())).problems(),
                proposal.subject().kind().isForLogins()
                        ? new LoginImpact(inventory, book, proposal).impact()
                        : new ImpactStudy(inventory, roster, book, proposal).impact(tokensPerGroup)));
    }

    private static String newSecrets(Proposal proposal) {
        return proposal.replacedSecrets().stream()
                .map(secret -> "A new " + secret.noun() + "\n")
                .collect(Collectors.joining());
    }

    private static String rules(@Nullable AclObject state) {
        return state instanceof Policy policy ? policy.rules() : "";
    }
}
