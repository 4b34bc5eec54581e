package dev.nomadacl.sso;

import dev.nomadacl.audit.AuditHistory;
import dev.nomadacl.change.acl.Proposal;
import dev.nomadacl.grants.AclForms;
import dev.nomadacl.grants.Rulebook;
import dev.nomadacl.nomad.AuthMethod;
import dev.nomadacl.nomad.BindingRule;
import dev.nomadacl.nomad.Kind;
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

@Controller
@RequestMapping("/sso/rules")
class RulePage {
    private final Chains chains;
    private final RuleDrafts drafts;
    private final AclForms forms;
    private final AuditHistory history;

    RulePage(Chains chains, RuleDrafts drafts, AclForms forms, AuditHistory history) {
        this.chains = chains;
        this.drafts = drafts;
        this.forms = forms;
        this.history = history;
    }

    @GetMapping("/{id}")
    Mono<String> show(@AuthenticationPrincipal Caller caller, @PathVariable String id, Model model) {
        return chains.read(caller, book -> chains.binding(chains.viewed(chains.rule(id), caller), book))
                .doOnNext(rule -> model.addAttribute("rule", rule))
                .flatMap(rule -> history.of(Kind.BINDING_RULE.label(), id).onErrorComplete(StoreException.class))
                .doOnNext(events -> model.addAttribute("events", events))
                .thenReturn("sso/rule");
    }

    @GetMapping("/_new")
    Mono<String> create(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange, Model model) {
        String method = Form.query(exchange).text("method");
        return chains.read(caller, book -> {
            BindingRule blank = new BindingRule("", chains.method(method).name(), "", "", "role", "", 0, 0);
            return form(book, blank, model);
        });
    }

    @GetMapping("/{id}/edit")
    Mono<String> edit(@AuthenticationPrincipal Caller caller, @PathVariable String id, Model model) {
        return chains.read(caller, book -> form(book, chains.viewed(chains.rule(id), caller), model));
    }

    @GetMapping("/{id}/delete")
    Mono<String> delete(@AuthenticationPrincipal Caller caller, @PathVariable String id, Model model) {
        return chains.read(caller, book -> AclForms.deletion(chains.rule(id), model));
    }

    @PostMapping("/_preview")
    Mono<String> preview(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange, Model model) {
        return forms.preview(Kind.BINDING_RULE, caller, exchange, model, this::proposal);
    }

    @PostMapping
    Mono<Void> save(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange) {
        return forms.save(Kind.BINDING_RULE, caller, exchange, this::proposal);
    }

    private String form(Rulebook book, BindingRule rule, Model model) {
        model.addAttribute("rule", rule)
                .addAttribute("base", Proposal.versionOf(rule))
                .addAttribute(
                        "claims",
                        chains.findMethod(rule.authMethod())
                                .map(AuthMethod::mappedClaims)
                                .orElse(null))
                .addAttribute("roles", book.roles())
                .addAttribute("policies", book.policies());
        return "sso/rule-form";
    }

    /** The form has a name box for each type, and only that of the chosen one counts. */
    private Proposal proposal(Rulebook book, Form form) {
        if (form.ticked("delete")) {
            return new Proposal(chains.rule(form.text("id")), null);
        }
        BindingRule old = chains.findRule(form.text("id")).orElse(RuleDrafts.BLANK);
        boolean everyone = form.ticked("everyone");
        String type = form.text("bindType");
        RuleDrafts.Input input = new RuleDrafts.Input(
                form.text("authMethod"),
                form.line("description", old.description()),
                everyone ? "" : form.strippedLines("selector", old.selector()),
                everyone,
                type,
                form.line(type + "Name", old.bindName()));
        return drafts.change(book, old, input);
    }
}
