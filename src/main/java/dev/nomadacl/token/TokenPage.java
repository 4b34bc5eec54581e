package dev.nomadacl.token;

import dev.nomadacl.audit.AuditEvent;
import dev.nomadacl.audit.AuditHistory;
import dev.nomadacl.audit.AuditNotes;
import dev.nomadacl.audit.Target;
import dev.nomadacl.change.Guards;
import dev.nomadacl.change.Refused;
import dev.nomadacl.change.ledger.Descriptions;
import dev.nomadacl.change.ledger.Ledger;
import dev.nomadacl.change.ledger.Provenance;
import dev.nomadacl.change.run.Downloads;
import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.nomad.Role;
import dev.nomadacl.nomad.Token;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.store.StoreException;
import dev.nomadacl.web.Form;
import dev.nomadacl.web.Requests;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** One token's page, which stays after the token has gone, and the page that finds a token by its secret. */
@Controller
@RequestMapping("/tokens")
class TokenPage {
    private final Tokens tokens;
    private final SecretLookup lookup;
    private final Inventory inventory;
    private final Ledger ledger;
    private final Descriptions descriptions;
    private final Guards guards;
    private final Downloads downloads;
    private final AuditHistory history;
    private final AuditNotes notes;

    TokenPage(
            Tokens tokens,
            SecretLookup lookup,
            Inventory inventory,
            Ledger ledger,
            Descriptions descriptions,
            Guards guards,
            Downloads downloads,
            AuditHistory history,
            AuditNotes notes) {
        this.tokens = tokens;
        this.lookup = lookup;
        this.inventory = inventory;
        this.ledger = ledger;
        this.descriptions = descriptions;
        this.guards = guards;
        this.downloads = downloads;
        this.history = history;
        this.notes = notes;
    }

    static Refused noSuchToken() {
        return Refused.missing(
                "No token has this accessor. If you used a secret instead, that token has not been touched.");
    }

    @GetMapping("/{accessor}")
    Mono<String> show(@AuthenticationPrincipal Caller caller, @PathVariable String accessor, Model model) {
        String id = accessor.toLowerCase(Locale.ROOT);
        // The token comes from memory, so that it can be seen, and its revocation tried, while the database fails.
        Mono<Optional<List<AuditEvent>>> events =
                historyFor(caller, id).map(Optional::of).onErrorReturn(StoreException.class, Optional.empty());
        return Mono.zip(tokens.find(id, caller).singleOptional(), events).map(both -> {
            TokenStory story = new TokenStory(both.getT2().orElse(List.of()));
            both.getT1().ifPresentOrElse(token -> showLive(token, caller, model), () -> showGone(story, model));
            model.addAttribute("accessor", id)
                    .addAttribute("story", story)
                    .addAttribute("historyRead", both.getT2().isPresent());
            notes.viewed(
                    caller,
                    both.getT1()
                            .map(descriptions::targetOf)
                            .orElseGet(() -> new Target(Kind.TOKEN.label(), id, null, null)));
            return "token/token";
        });
    }

    @GetMapping("/lookup")
    String lookupForm() {
        return "token/lookup";
    }

    @PostMapping("/lookup")
    Mono<Void> whose(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange) {
        return Form.posted(exchange)
                .flatMap(form -> lookup.whose(form.text("secret"), caller))
                .flatMap(token -> Requests.redirect(exchange, "/tokens/" + token.id()));
    }

    /** The log names other tokens, and would tell whoever has a leaked secret that the leak is known. */
    private Mono<List<AuditEvent>> historyFor(Caller caller, String accessor) {
        return caller.seesAll()
                ? history.withMilestones(Kind.TOKEN.label(), accessor, TokenStory.MILESTONES)
                : Mono.just(List.of());
    }

    private void showLive(Token token, Caller caller, Model model) {
        Provenance known = ledger.provenance(token.id());
        model.addAttribute("live", true)
                .addAttribute("token", descriptions.stateOf(token, known))
                .addAttribute("roles", inventory.roles(token.roleIds()))
                .addAttribute("missingPolicies", inventory.missingPolicies(token.policies()))
                .addAttribute("managed", guards.isManaged(token))
                .addAttribute(
                        "whyNotRevoke",
                        guards.whyNotRevoke(token.id(), caller.token().id()))
                .addAttribute("downloadedBy", downloads.of(known.batchId()));
    }

    private void showGone(TokenStory story, Model model) {
        AuditEvent creation = story.creation();
        Descriptions.TokenState was = story.lastState()
                .orElseThrow(() -> story.isDamaged()
                        ? Refused.missing(
                                "This token is gone, and its events can no longer be read. Verify the audit log.")
                        : noSuchToken());
        List<String> rolesLeft = inventory.roles().stream()
                .map(Role::name)
                .filter(was.roles()::contains)
                .toList();
        model.addAttribute("live", false)
                .addAttribute("downloadedBy", downloads.of(creation == null ? null : creation.batchId()))
                .addAttribute("token", was)
                .addAttribute("rolesLeft", rolesLeft)
                .addAttribute("missingPolicies", List.of());
    }
}
