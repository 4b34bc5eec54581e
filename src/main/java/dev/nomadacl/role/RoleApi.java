package dev.nomadacl.role;

import static java.util.Objects.requireNonNullElse;

import dev.nomadacl.change.acl.Proposal;
import dev.nomadacl.grants.AclChanges;
import dev.nomadacl.grants.Rulebook;
import dev.nomadacl.grants.Rulebooks;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.nomad.Role;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.web.Form;
import dev.nomadacl.web.JsonBody;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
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
@RequestMapping("/api/v1/roles")
class RoleApi {
    /** @param lacking why this cluster has none, if it cannot */
    record Listing(int total, List<RoleRow> items, @Nullable String lacking) {}

    private final Roles roles;
    private final Rulebooks rulebooks;
    private final AclChanges changes;

    RoleApi(Roles roles, Rulebooks rulebooks, AclChanges changes) {
        this.roles = roles;
        this.rulebooks = rulebooks;
        this.changes = changes;
    }

    @GetMapping
    Mono<Listing> list(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange) {
        return roles.search(Form.query(exchange).raw("q"), caller)
                .map(rows -> new Listing(rows.size(), rows, roles.lacking()));
    }

    @GetMapping("/{name}")
    Mono<ResponseEntity<RoleRow>> get(@AuthenticationPrincipal Caller caller, @PathVariable String name) {
        return rulebooks.readFresh(caller, book -> {
            Role role = roles.viewed(roles.existing(book, name), caller);
            return ResponseEntity.ok().eTag(Proposal.versionOf(role)).body(roles.row(role, book));
        });
    }

    @PostMapping
    Mono<ResponseEntity<Object>> create(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange) {
        return write(caller, exchange, book -> Roles.BLANK);
    }

    @PatchMapping("/{name}")
    Mono<ResponseEntity<Object>> edit(
            @AuthenticationPrincipal Caller caller, @PathVariable String name, ServerWebExchange exchange) {
        return write(caller, exchange, book -> roles.existing(book, name));
    }

    @DeleteMapping("/{name}")
    Mono<ResponseEntity<Object>> delete(
            @AuthenticationPrincipal Caller caller, @PathVariable String name, ServerWebExchange exchange) {
        return change(caller, exchange, "", book -> new Proposal(roles.existing(book, name), null));
    }

    private Mono<ResponseEntity<Object>> write(
            Caller caller, ServerWebExchange exchange, Function<Rulebook, Role> start) {
        return JsonBody.of(exchange)
                .map(json -> json.only("name", "description", "policies", "reason"))
                .flatMap(json -> change(caller, exchange, json.text("reason"), book -> {
                    Role old = start.apply(book);
                    return roles.change(
                            book,
                            old,
                            requireNonNullElse(json.optionalText("name"), old.name()),
                            requireNonNullElse(json.optionalText("description"), old.description()),
                            requireNonNullElse(json.optionalList("policies"), old.policies()));
                }));
    }

    private Mono<ResponseEntity<Object>> change(
            Caller caller, ServerWebExchange exchange, String reason, Function<Rulebook, Proposal> draft) {
        return changes.answer(Kind.ROLE, caller, exchange, reason, draft, (book, role) -> roles.row((Role) role, book));
    }
}
