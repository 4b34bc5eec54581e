package dev.nomadacl.role;

import dev.nomadacl.audit.AuditHistory;
import dev.nomadacl.change.acl.Proposal;
import dev.nomadacl.grants.AclForms;
import dev.nomadacl.grants.Rulebook;
import dev.nomadacl.grants.Rulebooks;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.nomad.Role;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.store.StoreException;
import dev.nomadacl.web.Form;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** A role's name cannot hold an underscore, so the routes that start with one hide no role. */
@Controller
@RequestMapping("/roles")
class RolePage {
    private final Roles roles;
    private final Rulebooks rulebooks;
    private final AclForms forms;
    private final AuditHistory history;

    RolePage(Roles roles, Rulebooks rulebooks, AclForms forms, AuditHistory history) {
        this.roles = roles;
        this.rulebooks = rulebooks;
        this.forms = forms;
        this.history = history;
    }

    @GetMapping
    Mono<String> list(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange, Model model) {
        String q = Form.query(exchange).raw("q");
        return roles.search(q, caller).map(rows -> {
            model.addAttribute("lacking", roles.lacking());
            return AclForms.list(Kind.ROLE, q, rows, exchange, model);
        });
    }

    @GetMapping("/{name}")
    Mono<String> show(@AuthenticationPrincipal Caller caller, @PathVariable String name, Model model) {
        return rulebooks
                .readFresh(caller, book -> roles.row(roles.viewed(roles.existing(book, name), caller), book))
                .doOnNext(role -> model.addAttribute("role", role))
                .flatMap(role -> history.of(Kind.ROLE.label(), role.id()).onErrorComplete(StoreException.class))
                .doOnNext(events -> model.addAttribute("events", events))
                .thenReturn("role/role");
    }

    @GetMapping("/_new")
    Mono<String> create(@AuthenticationPrincipal Caller caller, Model model) {
        return roles.lacking() == null
                ? rulebooks.readFresh(caller, book -> form(book, Roles.BLANK, model))
                : Mono.just("redirect:/roles");
    }

    @GetMapping("/{name}/edit")
    Mono<String> edit(@AuthenticationPrincipal Caller caller, @PathVariable String name, Model model) {
        return rulebooks.readFresh(caller, book -> form(book, roles.viewed(roles.existing(book, name), caller), model));
    }

    @GetMapping("/{name}/delete")
    Mono<String> delete(@AuthenticationPrincipal Caller caller, @PathVariable String name, Model model) {
        return rulebooks.readFresh(caller, book -> AclForms.deletion(roles.existing(book, name), model));
    }

    @PostMapping("/_preview")
    Mono<String> preview(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange, Model model) {
        return forms.preview(Kind.ROLE, caller, exchange, model, this::proposal);
    }

    @PostMapping
    Mono<Void> save(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange) {
        return forms.save(Kind.ROLE, caller, exchange, this::proposal);
    }

    private static String form(Rulebook book, Role role, Model model) {
        model.addAttribute("role", role)
                .addAttribute("base", Proposal.versionOf(role))
                .addAttribute("policies", book.policies())
                .addAttribute("missing", book.missing(role.policies()));
        return "role/form";
    }

    /** An edit goes by id, since the name may be what changes. A role that was deleted meanwhile is made again. */
    private Proposal proposal(Rulebook book, Form form) {
        if (form.ticked("delete")) {
            return new Proposal(roles.existing(book, form.text("name")), null);
        }
        Role old = book.roles().stream()
                .filter(role -> role.id().equals(form.text("id")))
                .findFirst()
                .orElse(Roles.BLANK);
        return roles.change(
                book, old, form.text("name"), form.line("description", old.description()), form.all("policies"));
    }
}
