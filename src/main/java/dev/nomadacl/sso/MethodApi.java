package dev.nomadacl.sso;

import dev.nomadacl.change.acl.Proposal;
import dev.nomadacl.grants.AclApi;
import dev.nomadacl.grants.AclApi.Listing;
import dev.nomadacl.grants.AclChanges;
import dev.nomadacl.nomad.AuthMethod;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.signin.Caller;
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
@RequestMapping("/api/v1/sso/methods")
class MethodApi {
    private final Chains chains;
    private final MethodDrafts drafts;
    private final AclApi api;

    MethodApi(Chains chains, MethodDrafts drafts, AclChanges changes) {
        this.chains = chains;
        this.drafts = drafts;
        this.api = changes.api(Kind.AUTH_METHOD, (method, book) -> chains.row((AuthMethod) method, book));
    }

    @GetMapping
    Mono<Listing<MethodRow>> list(@AuthenticationPrincipal Caller caller) {
        return chains.all(Kind.AUTH_METHOD, caller).map(all -> new Listing<>(all.methods(), all.lacking()));
    }

    @GetMapping("/{name}")
    Mono<ResponseEntity<Object>> get(@AuthenticationPrincipal Caller caller, @PathVariable String name) {
        return api.get(caller, book -> chains.viewed(chains.method(name), caller));
    }

    @PostMapping
    Mono<ResponseEntity<Object>> create(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange) {
        return api.write(caller, exchange, (book, json) -> drafts.change(MethodDrafts.BLANK, MethodInput.of(json)));
    }

    @PatchMapping("/{name}")
    Mono<ResponseEntity<Object>> edit(
            @AuthenticationPrincipal Caller caller, @PathVariable String name, ServerWebExchange exchange) {
        return api.write(caller, exchange, (book, json) -> drafts.change(chains.method(name), MethodInput.of(json)));
    }

    @DeleteMapping("/{name}")
    Mono<ResponseEntity<Object>> delete(
            @AuthenticationPrincipal Caller caller, @PathVariable String name, ServerWebExchange exchange) {
        return api.change(caller, exchange, book -> new Proposal(chains.method(name), null));
    }
}
