package dev.nomadacl.policy;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.nomadacl.access.PolicyBuilder;
import dev.nomadacl.access.Problem;
import dev.nomadacl.access.StartingPoint;
import dev.nomadacl.change.Fault;
import dev.nomadacl.change.Refused;
import dev.nomadacl.change.acl.Proposal;
import dev.nomadacl.grants.AclApi;
import dev.nomadacl.grants.AclChanges;
import dev.nomadacl.grants.Rulebook;
import dev.nomadacl.grants.Rulebooks;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.nomad.Policy;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.web.Form;
import dev.nomadacl.web.JsonBody;
import java.util.List;
import java.util.Map;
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

/** A policy's name cannot hold an underscore, so the routes that start with one hide no policy. */
@RestController
@RequestMapping("/api/v1/policies")
class PolicyApi {
    record Listing(int total, List<PolicyRow> items) {}

    record Detail(@JsonUnwrapped PolicyRow policy, String rules) {}

    private final Policies policies;
    private final Versions versions;
    private final Rulebooks rulebooks;
    private final AclApi api;

    PolicyApi(Policies policies, Versions versions, Rulebooks rulebooks, AclChanges changes) {
        this.policies = policies;
        this.versions = versions;
        this.rulebooks = rulebooks;
        this.api = changes.api(Kind.POLICY, (policy, book) -> detail((Policy) policy, book));
    }

    @GetMapping
    Mono<Listing> list(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange) {
        return policies.search(Form.query(exchange).raw("q"), caller).map(rows -> new Listing(rows.size(), rows));
    }

    @GetMapping("/{name}")
    Mono<ResponseEntity<Object>> get(@AuthenticationPrincipal Caller caller, @PathVariable String name) {
        return api.get(caller, book -> policies.viewed(Policies.existing(book, name), caller));
    }

    @PostMapping
    Mono<ResponseEntity<Object>> create(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange) {
        return api.write(caller, exchange, (book, json) -> {
            json.only("name", "description", "rules", "jobAcl", "reason");
            return Policies.creation(book, PolicyInput.from(json, Policies.blank(json.text("name"))));
        });
    }

    @PatchMapping("/{name}")
    Mono<ResponseEntity<Object>> edit(
            @AuthenticationPrincipal Caller caller, @PathVariable String name, ServerWebExchange exchange) {
        return api.write(caller, exchange, (book, json) -> {
            json.only("description", "rules", "jobAcl", "reason");
            Policy old = Policies.existing(book, name);
            return new Proposal(old, PolicyInput.from(json, old));
        });
    }

    @DeleteMapping("/{name}")
    Mono<ResponseEntity<Object>> delete(
            @AuthenticationPrincipal Caller caller, @PathVariable String name, ServerWebExchange exchange) {
        return api.change(caller, exchange, book -> new Proposal(Policies.existing(book, name), null));
    }

    @GetMapping("/{name}/versions")
    Mono<Versions.Page> versions(
            @AuthenticationPrincipal Caller caller, @PathVariable String name, ServerWebExchange exchange) {
        Form request = Form.query(exchange);
        int limit = request.limit(Versions.PAGE_SIZE, Versions.PAGE_SIZE);
        return versions.of(name, request.positive("before", Integer.MAX_VALUE), limit)
                .flatMap(found -> rulebooks.read(book -> {
                    policies.viewed(found.inLog() ? Policies.blank(name) : Policies.existing(book, name), caller);
                    return found;
                }));
    }

    @PostMapping("/{name}/versions/{id}/restore")
    Mono<ResponseEntity<Object>> restore(
            @AuthenticationPrincipal Caller caller,
            @PathVariable String name,
            @PathVariable String id,
            ServerWebExchange exchange) {
        return versions.asItWas(name, id)
                .flatMap(earlier -> api.change(caller, exchange, book -> new Proposal(book.policy(name), earlier)));
    }

    @PostMapping("/_lint")
    Mono<Map<String, List<Problem>>> lint(ServerWebExchange exchange) {
        return JsonBody.of(exchange)
                .flatMap(json -> rulebooks.read(book -> Map.of(
                        "problems",
                        book.parse("", json.only("rules").text("rules")).problems())));
    }

    @PostMapping("/_build")
    Mono<Map<String, String>> build(ServerWebExchange exchange) {
        return JsonBody.of(exchange)
                .flatMap(json -> rulebooks.read(book -> PolicyBuilder.build(
                        book.vocabulary(),
                        PolicyInput.rows(() -> json.only("rows").node("rows")))))
                .map(draft -> {
                    if (draft.messages().isEmpty()) {
                        return Map.of("rules", draft.rules());
                    }
                    throw Refused.invalid(draft.messages().stream()
                            .map(each -> new Fault(each.row(), each.field(), each.message()))
                            .toList());
                });
    }

    @GetMapping("/_starting-points")
    Map<String, List<StartingPoint>> startingPoints() {
        return Map.of("items", StartingPoint.all());
    }

    private Detail detail(Policy policy, Rulebook book) {
        return new Detail(policies.row(policy, book), policy.rules());
    }
}
