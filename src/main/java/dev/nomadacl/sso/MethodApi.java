package dev.nomadacl.sso;

import dev.nomadacl.change.acl.Proposal;
import dev.nomadacl.grants.AclChanges;
import dev.nomadacl.grants.Rulebook;
import dev.nomadacl.nomad.AuthMethod;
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
@RequestMapping("/api/v1/sso/methods")
class MethodApi {
    private final Chains chains;
    private final MethodDrafts drafts;
    private final AclChanges changes;

    MethodApi(Chains chains, MethodDrafts drafts, AclChanges changes) {
        this.chains = chains;
        this.drafts = drafts;
        this.changes = changes;
    }

    @GetMapping
    Mono<Listing<MethodRow>> list(@AuthenticationPrincipal Caller caller) {
        return chains.all(Kind.AUTH_METHOD, caller).map(all -> new Listing<>(all.methods(), all.lacking()));
    }

    @GetMapping("/{name}")
    Mono<ResponseEntity<MethodRow>> get(@AuthenticationPrincipal Caller caller, @PathVariable String name) {
        return chains.read(caller, book -> {
            AuthMethod method = chains.viewed(chains.method(name), caller);
            return ResponseEntity.ok().eTag(Proposal.versionOf(method)).body(chains.row(method, book));
        });
    }

    @PostMapping
    Mono<ResponseEntity<Object>> create(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange) {
        return write(caller, exchange, () -> MethodDrafts.BLANK);
    }

    @PatchMapping("/{name}")
    Mono<ResponseEntity<Object>> edit(
            @AuthenticationPrincipal Caller caller, @PathVariable String name, ServerWebExchange exchange) {
        return write(caller, exchange, () -> chains.method(name));
    }

    @DeleteMapping("/{name}")
    Mono<ResponseEntity<Object>> delete(
            @AuthenticationPrincipal Caller caller, @PathVariable String name, ServerWebExchange exchange) {
        return change(caller, exchange, "", book -> new Proposal(chains.method(name), null));
    }

    private Mono<ResponseEntity<Object>> write(Caller caller, ServerWebExchange exchange, Supplier<AuthMethod> start) {
        return JsonBody.of(exchange).flatMap(json -> {
            MethodInput input = MethodInput.of(json);
            return change(caller, exchange, json.text("reason"), book -> drafts.change(start.get(), input));
        });
    }

    private Mono<ResponseEntity<Object>> change(
            Caller caller, ServerWebExchange exchange, String reason, Function<Rulebook, Proposal> draft) {
        return changes.answer(
                Kind.AUTH_METHOD, caller, exchange, reason, draft, (book, made) -> chains.row((AuthMethod) made, book));
    }
}
