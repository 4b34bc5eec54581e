package dev.nomadacl.policy;

import dev.nomadacl.audit.AuditHistory;
import dev.nomadacl.grants.AclForms;
import dev.nomadacl.grants.Facts;
import dev.nomadacl.grants.Rulebook;
import dev.nomadacl.grants.Rulebooks;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.nomad.Policy;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.store.StoreException;
import dev.nomadacl.web.Form;
import java.util.Optional;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** The list, and one policy's page, which stays while the log or a token still knows the name. */
@Controller
@RequestMapping("/policies")
class PolicyPage {
    private final Policies policies;
    private final Versions versions;
    private final Rulebooks rulebooks;
    private final AuditHistory history;

    PolicyPage(Policies policies, Versions versions, Rulebooks rulebooks, AuditHistory history) {
        this.policies = policies;
        this.versions = versions;
        this.rulebooks = rulebooks;
        this.history = history;
    }

    @GetMapping
    Mono<String> list(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange, Model model) {
        String q = Form.query(exchange).raw("q");
        return policies.search(q, caller).map(rows -> AclForms.list(Kind.POLICY, q, rows, exchange, model));
    }

    @GetMapping("/{name}")
    Mono<String> show(
            @AuthenticationPrincipal Caller caller,
            @PathVariable String name,
            ServerWebExchange exchange,
            Model model) {
        int before = Form.query(exchange).positive("before", Integer.MAX_VALUE);
        model.addAttribute("newest", before == Integer.MAX_VALUE);
        return Mono.zip(versions.of(name, before, Versions.PAGE_SIZE), history.of(Kind.POLICY.label(), name))
                .doOnNext(both -> model.addAttribute("versions", both.getT1()).addAttribute("events", both.getT2()))
                .map(both -> both.getT1().inLog())
                .onErrorReturn(StoreException.class, false)
                .flatMap(inLog -> rulebooks.readFresh(caller, book -> show(book, name, inLog, caller, model)));
    }

    private String show(Rulebook book, String name, boolean inLog, Caller caller, Model model) {
        Policy stored = book.policy(name);
        Policy policy = stored == null ? Policies.blank(name) : stored;
        PolicyRow row = policies.row(policy, book);
        if (stored != null || inLog) {
            policies.viewed(policy, caller);
        } else if (row.tokens() == 0 && row.roles().isEmpty()) {
            throw Policies.noSuchPolicy();
        }
        Optional.ofNullable(policy.jobAcl()).ifPresent(job -> model.addAttribute("workload", Facts.of(job)));
        model.addAttribute("policy", row).addAttribute("rules", policy.rules()).addAttribute("exists", stored != null);
        return "policy/policy";
    }
}
