package dev.nomadacl.sso;

import dev.nomadacl.change.acl.Proposal;
import dev.nomadacl.grants.AclChanges;
import dev.nomadacl.grants.Binding;
import dev.nomadacl.grants.Rulebook;
import dev.nomadacl.nomad.BindingRule;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.web.JsonBody;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

@RestController
@RequestMapping("/api/v1/sso/rules")
class RuleApi {
    private final Chains chains;
    private final RuleDrafts drafts;
    private final AclChanges changes;

    RuleApi(Chains chains, RuleDrafts drafts, AclChanges changes) {
        this.chains = chains;
        this.drafts = drafts;
        this.changes = changes;
    }

    @GetMapping
    Mono<Listing<Binding>> list(@AuthenticationPrincipal Caller caller) {
        return chains.all(Kind.BINDING_RULE, caller).map(all -> new Listing<>(all.rules(), all.lacking()));
    }

    @GetMapping("/{id}")
    Mono<ResponseEntity<Binding>> get(@AuthenticationPrincipal Caller caller, @PathVariable String id) {
        return chains.read(caller, book -> {
            BindingRule rule = chains.viewed(chains.rule(id), caller);
            return ResponseEntity.ok().eTag(Proposal.versionOf(rule)).body(chains.binding(rule, book));
        });
    }

    @PostMapping
    Mono<ResponseEntity<Object>> create(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange) {
        return write(caller, exchange, () -> RuleDrafts.BLANK);
    }

    @PatchMapping("/{id}")
    Mono<ResponseEntity<Object>> edit(
            @AuthenticationPrincipal Caller caller, @PathVariable String id, ServerWebExchange exchange) {
        return write(caller, exchange, () -> chains.rule(id));
    }

    @DeleteMapping("/{id}")
    Mono<ResponseEntity<Object>> delete(
            @AuthenticationPrincipal Caller caller, @PathVariable String id, ServerWebExchange exchange) {
        return change(caller, exchange, "", book -> new Proposal(chains.rule(id), null));
    }

    private Mono<ResponseEntity<Object>> write(Caller caller, ServerWebExchange exchange, Supplier<BindingRule> start) {
        return JsonBody.of(exchange)
                .map(json -> json.only(
                        "authMethod", "description", "selector", "everyone", "bindType", "bindName", "reason"))
                .flatMap(json -> change(
                        caller, exchange, json.text("reason"), book -> drafts.change(book, start.get(), input(json))));
    }

    private static RuleDrafts.Input input(JsonBody json) {
        return new RuleDrafts.Input(
                json.optionalText("authMethod"),
                json.optionalText("description"),
                json.optionalText("selector"),
                json.has("everyone") ? json.flag("everyone") : null,
                json.optionalText("bindType"),
                json.optionalText("bindName"));
    }

    private Mono<ResponseEntity<Object>> change(
            Caller caller, ServerWebExchange exchange, String reason, Function<Rulebook, Proposal> draft) {
        return changes.answer(
                Kind.BINDING_RULE,
                caller,
                exchange,
                reason,
                draft,
                (book, made) -> chains.binding((BindingRule) made, book));
    }
}
