package dev.nomadacl.sso;

import dev.nomadacl.audit.AuditHistory;
import dev.nomadacl.change.acl.Proposal;
import dev.nomadacl.grants.AclForms;
import dev.nomadacl.grants.Facts;
import dev.nomadacl.nomad.AuthMethod;
import dev.nomadacl.nomad.AuthSetting;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.signin.OidcFlow;
import dev.nomadacl.store.StoreException;
import dev.nomadacl.web.Form;
import java.util.Arrays;
import java.util.List;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** A method's name cannot hold an underscore, so the routes that start with one hide no method. */
@Controller
@RequestMapping("/sso/methods")
class MethodPage {
    private final Chains chains;
    private final MethodDrafts drafts;
    private final AclForms forms;
    private final AuditHistory history;

    MethodPage(Chains chains, MethodDrafts drafts, AclForms forms, AuditHistory history) {
        this.chains = chains;
        this.drafts = drafts;
        this.forms = forms;
        this.history = history;
    }

    @GetMapping("/{name}")
    Mono<String> show(
            @AuthenticationPrincipal Caller caller,
            @PathVariable String name,
            ServerWebExchange exchange,
            Model model) {
        return chains.read(caller, book -> {
                    AuthMethod method = chains.viewed(chains.method(name), caller);
                    return model.addAttribute("method", chains.row(method, book))
                            .addAttribute("settings", settings(method))
                            .addAttribute("unlistedUri", unlisted(method, OidcFlow.redirectUri(exchange)));
                })
                .flatMap(found -> history.of(Kind.AUTH_METHOD.label(), name).onErrorComplete(StoreException.class))
                .doOnNext(events -> model.addAttribute("events", events))
                .thenReturn("sso/method");
    }

    @GetMapping("/_new")
    Mono<String> create(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange, Model model) {
        boolean oidc = !Form.query(exchange).text("type").equals(AuthMethod.JWT);
        return chains.read(caller, book -> {
            chains.refuseIfLacking();
            return form(MethodForm.starting(oidc, chains.cluster(), OidcFlow.redirectUri(exchange)), model);
        });
    }

    @GetMapping("/{name}/edit")
    Mono<String> edit(@AuthenticationPrincipal Caller caller, @PathVariable String name, Model model) {
        return chains.read(
                caller,
                book -> form(new MethodForm(chains.viewed(chains.method(name), caller), chains.cluster()), model));
    }

    @GetMapping("/{name}/delete")
    Mono<String> delete(@AuthenticationPrincipal Caller caller, @PathVariable String name, Model model) {
        return chains.read(caller, book -> AclForms.deletion(chains.method(name), model));
    }

    @PostMapping("/_preview")
    Mono<String> preview(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange, Model model) {
        return forms.preview(Kind.AUTH_METHOD, caller, exchange, model, (book, form) -> proposal(form));
    }

    @PostMapping
    Mono<Void> save(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange) {
        return forms.save(Kind.AUTH_METHOD, caller, exchange, (book, form) -> proposal(form));
    }

    private static String form(MethodForm form, Model model) {
        model.addAttribute("form", form).addAttribute("base", Proposal.versionOf(form.method()));
        return "sso/method-form";
    }

    /** One that was deleted meanwhile is not made again, since the form has neither its secrets nor all its settings. */
    private Proposal proposal(Form form) {
        if (form.ticked("delete")) {
            return new Proposal(chains.method(form.text("id")), null);
        }
        AuthMethod old = form.text("id").isEmpty() ? MethodDrafts.BLANK : chains.method(form.text("id"));
        return drafts.change(old, MethodForm.read(form, old));
    }

    private static List<SettingField> settings(AuthMethod method) {
        return Arrays.stream(AuthSetting.values())
                .map(setting -> SettingField.of(setting, method))
                .filter(SettingField::isSet)
                .toList();
    }

    /** The console's redirect URI if an OIDC method lacks it, and else empty. */
    private static String unlisted(AuthMethod method, String redirectUri) {
        boolean listed =
                Facts.linesOf(method.setting(AuthSetting.REDIRECT_URIS)).contains(redirectUri);
        return listed || !method.type().equals(AuthMethod.OIDC) ? "" : redirectUri;
    }
}
