package dev.nomadacl.role;

import static java.util.Objects.requireNonNullElse;

import dev.nomadacl.change.acl.Proposal;
import dev.nomadacl.grants.AclApi;
import dev.nomadacl.grants.AclApi.Listing;
import dev.nomadacl.grants.AclChanges;
import dev.nomadacl.grants.Rulebook;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.nomad.Role;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.web.Form;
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
@RequestMapping("/api/v1/roles")
class RoleApi {
    private final Roles roles;
    private final AclApi api;

    RoleApi(Roles roles, AclChanges changes) {
        this.roles = roles;
        this.api = changes.api(Kind.ROLE, (role, book) -> roles.row((Role) role, book));
    }

    @GetMapping
    Mono<Listing<RoleRow>> list(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange) {
        return roles.search(Form.query(exchange).raw("q"), caller).map(rows -> new Listing<>(rows, roles.lacking()));
    }

    @GetMapping("/{name}")
    Mono<ResponseEntity<Object>> get(@AuthenticationPrincipal Caller caller, @PathVariable String name) {
        return api.get(caller, book -> roles.viewed(roles.existing(book, name), caller));
    }

    @PostMapping
    Mono<ResponseEntity<Object>> create(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange) {
        return api.write(caller, exchange, (book, json) -> draft(book, Roles.BLANK, json));
    }

    @PatchMapping("/{name}")
    Mono<ResponseEntity<Object>> edit(
            @AuthenticationPrincipal Caller caller, @PathVariable String name, ServerWebExchange exchange) {
        return api.write(caller, exchange, (book, json) -> draft(book, roles.existing(book, name), json));
    }

    @DeleteMapping("/{name}")
    Mono<ResponseEntity<Object>> delete(
            @AuthenticationPrincipal Caller caller, @PathVariable String name, ServerWebExchange exchange) {
        return api.change(caller, exchange, book -> new Proposal(roles.existing(book, name), null));
    }

    private Proposal draft(Rulebook book, Role old, JsonBody json) {
        json.only("name", "description", "policies", "reason");
        return roles.change(
                book,
                old,
                requireNonNullElse(json.optionalText("name"), old.name()),
                requireNonNullElse(json.optionalText("description"), old.description()),
                requireNonNullElse(json.optionalList("policies"), old.policies()));
    }
}
