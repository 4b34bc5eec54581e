package dev.nomadacl.sso;

import dev.nomadacl.change.acl.Proposal;
import dev.nomadacl.grants.AclApi;
import dev.nomadacl.grants.AclApi.Listing;
import dev.nomadacl.grants.AclChanges;
import dev.nomadacl.grants.Binding;
import dev.nomadacl.nomad.BindingRule;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.web.JsonBody;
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
    private final AclApi api;

    RuleApi(Chains chains, RuleDrafts drafts, AclChanges changes) {
        this.chains = chains;
        this.drafts = drafts;
        this.api = changes.api(Kind.BINDING_RULE, (rule, book) -> chains.binding((BindingRule) rule, book));
    }

    @GetMapping
    Mono<Listing<Binding>> list(@AuthenticationPrincipal Caller caller) {
        return chains.all(Kind.BINDING_RULE, caller).map(all -> new Listing<>(all.rules(), all.lacking()));
    }

    @GetMapping("/{id}")
    Mono<ResponseEntity<Object>> get(@AuthenticationPrincipal Caller caller, @PathVariable String id) {
        return api.get(caller, book -> chains.viewed(chains.rule(id), caller));
    }

    @PostMapping
    Mono<ResponseEntity<Object>> create(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange) {
        return api.write(caller, exchange, (book, json) -> drafts.change(book, RuleDrafts.BLANK, input(json)));
    }

    @PatchMapping("/{id}")
    Mono<ResponseEntity<Object>> edit(
            @AuthenticationPrincipal Caller caller, @PathVariable String id, ServerWebExchange exchange) {
        return api.write(caller, exchange, (book, json) -> drafts.change(book, chains.rule(id), input(json)));
    }

    @DeleteMapping("/{id}")
    Mono<ResponseEntity<Object>> delete(
            @AuthenticationPrincipal Caller caller, @PathVariable String id, ServerWebExchange exchange) {
        return api.change(caller, exchange, book -> new Proposal(chains.rule(id), null));
    }

    private static RuleDrafts.Input input(JsonBody json) {
        json.only("authMethod", "description", "selector", "everyone", "bindType", "bindName", "reason");
        return new RuleDrafts.Input(
                json.optionalText("authMethod"),
                json.optionalText("description"),
                json.optionalText("selector"),
                json.optionalFlag("everyone"),
                json.optionalText("bindType"),
                json.optionalText("bindName"));
    }
}
