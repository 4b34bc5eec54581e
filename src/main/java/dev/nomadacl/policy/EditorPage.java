package dev.nomadacl.policy;

import dev.nomadacl.access.PolicyBuilder;
import dev.nomadacl.access.Scope;
import dev.nomadacl.access.StartingPoint;
import dev.nomadacl.access.Vocabulary;
import dev.nomadacl.change.acl.Proposal;
import dev.nomadacl.grants.AclForms;
import dev.nomadacl.grants.Rulebook;
import dev.nomadacl.grants.Rulebooks;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.nomad.Policy;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.text.Json;
import dev.nomadacl.text.Uuids;
import dev.nomadacl.web.Form;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Creates, edits, restores and deletes. The form is never sent back, so no error can lose what was typed. */
@Controller
@RequestMapping("/policies")
class EditorPage {
    private final Policies policies;
    private final Rulebooks rulebooks;
    private final Versions versions;
    private final AclForms forms;

    EditorPage(Policies policies, Rulebooks rulebooks, Versions versions, AclForms forms) {
        this.policies = policies;
        this.rulebooks = rulebooks;
        this.versions = versions;
        this.forms = forms;
    }

    @GetMapping("/_new")
    Mono<String> create(ServerWebExchange exchange, Model model) {
        return rulebooks.read(
                book -> editor(book, Policies.blank(Form.query(exchange).text("name")), null, model));
    }

    @GetMapping("/{name}/edit")
    Mono<String> edit(@AuthenticationPrincipal Caller caller, @PathVariable String name, Model model) {
        return rulebooks.readFresh(
                caller,
                book -> editor(book, policies.viewed(Policies.existing(book, name), caller), book.policy(name), model));
    }

    @GetMapping("/{name}/versions/{id}")
    Mono<String> restore(
            @AuthenticationPrincipal Caller caller, @PathVariable String name, @PathVariable String id, Model model) {
        return versions.asItWas(name, id)
                .flatMap(earlier -> rulebooks.readFresh(caller, book -> {
                    model.addAttribute("restoring", true)
                            .addAttribute("masked", Json.write(earlier).contains(Uuids.MASK));
                    return editor(book, policies.viewed(earlier, caller), book.policy(name), model);
                }));
    }

    @GetMapping("/{name}/delete")
    Mono<String> delete(@AuthenticationPrincipal Caller caller, @PathVariable String name, Model model) {
        return rulebooks.readFresh(caller, book -> AclForms.deletion(Policies.existing(book, name), model));
    }

    @PostMapping("/_preview")
    Mono<String> preview(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange, Model model) {
        return forms.preview(Kind.POLICY, caller, exchange, model, EditorPage::proposal);
    }

    @PostMapping
    Mono<Void> save(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange) {
        return forms.save(Kind.POLICY, caller, exchange, EditorPage::proposal);
    }

    @PostMapping("/_lint")
    Mono<String> lint(ServerWebExchange exchange, Model model) {
        return Form.posted(exchange)
                .flatMap(form ->
                        rulebooks.read(book -> book.parse("", form.raw("rules")).problems()))
                .doOnNext(problems -> model.addAttribute("problems", problems))
                .thenReturn("policy/replies :: lint");
    }

    @PostMapping("/_build")
    Mono<String> build(ServerWebExchange exchange, Model model) {
        return Form.posted(exchange)
                .flatMap(form -> rulebooks.read(book -> PolicyBuilder.build(
                        book.vocabulary(), PolicyInput.rows(() -> Json.REQUESTS.readTree(form.raw("rows"))))))
                .doOnNext(draft -> model.addAttribute("draft", draft))
                .thenReturn("policy/replies :: built");
    }

    private static String editor(Rulebook book, Policy shown, @Nullable Policy stored, Model model) {
        Vocabulary vocabulary = book.vocabulary();
        model.addAttribute("policy", shown)
                .addAttribute("exists", stored != null)
                .addAttribute("base", Proposal.versionOf(stored))
                .addAttribute("startingPoints", StartingPoint.all())
                .addAttribute("namespaceTerms", vocabulary.terms(Scope.NAMESPACE))
                .addAttribute(
                        "variableTerms", vocabulary.has(Scope.VARIABLES) ? vocabulary.terms(Scope.VARIABLES) : null);
        return "policy/editor";
    }

    /** A policy that was deleted while it was being edited is made again. */
    private static Proposal proposal(Rulebook book, Form form) {
        String name = form.text("name");
        if (form.ticked("delete")) {
            return new Proposal(Policies.existing(book, name), null);
        }
        Policy old = form.text("base").equals(Proposal.versionOf(null)) ? null : book.policy(name);
        return old == null
                ? Policies.creation(book, PolicyInput.from(form, Policies.blank(name)))
                : new Proposal(old, PolicyInput.from(form, old));
    }
}
