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
import dev.nomadacl.web.Form;
import dev.nomadacl.web.LineDiff;
import dev.nomadacl.web.Requests;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** The two things that become of a proposed change of anything but a token: it is reviewed, or it is made. */
@Component
public final class AclChanges {
    private static final int NAMED_BY_DEFAULT = 100;
    private static final int MOST_NAMED = 10_000;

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

    /** Drafts it from the cluster as it is now, and checks it. */
    Mono<Proposal> propose(Kind kind, Caller caller, Function<Rulebook, Proposal> draft) {
        return screening.screen(kind, caller, rulebooks.readFresh(kind, caller, draft));
    }

    /** Gives the new state, or nothing after a deletion. */
    Mono<AclObject> make(Proposal proposal, String reason, Caller caller) {
        return writer.apply(proposal, Sender.of(caller), reason);
    }

    /** Answers an API request: with the review if it is a dry run, and otherwise with the new state as {@code shown}. */
    public Mono<ResponseEntity<Object>> answer(
            Kind kind,
            Caller caller,
            ServerWebExchange exchange,
            String reasonInBody,
            Function<Rulebook, Proposal> draft,
            BiFunction<Rulebook, AclObject, Object> shown) {
        Form query = Form.query(exchange).only("dryRun", "limit", "reason");
        Mono<Proposal> proposed =
                propose(kind, caller, book -> draft.apply(book).basedOn(Requests.ifMatch(exchange)));
        if (query.flag("dryRun")) {
            int limit = Math.min(query.positive("limit", NAMED_BY_DEFAULT), MOST_NAMED);
            return proposed.flatMap(proposal -> review(proposal, limit)).map(ResponseEntity::ok);
        }
        String reason = reasonInBody.isEmpty() ? query.text("reason") : reasonInBody;
        return proposed.flatMap(proposal -> reply(proposal, reason, caller, shown));
    }

    private Mono<ResponseEntity<Object>> reply(
            Proposal proposal, String reason, Caller caller, BiFunction<Rulebook, AclObject, Object> shown) {
        return make(proposal, reason, caller)
                .flatMap(made -> rulebooks.read(
                        book -> ResponseEntity.status(proposal.before() == null ? HttpStatus.CREATED : HttpStatus.OK)
                                .eTag(Proposal.versionOf(made))
                                .body(shown.apply(book, made))))
                .defaultIfEmpty(ResponseEntity.noContent().build());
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
