package dev.nomadacl.grants;

import dev.nomadacl.change.acl.Proposal;
import dev.nomadacl.nomad.AclObject;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.text.Uuids;
import dev.nomadacl.web.Form;
import dev.nomadacl.web.Requests;
import java.util.List;
import java.util.function.BiFunction;
import org.springframework.stereotype.Component;
import org.springframework.ui.Model;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** What the pages of policies, roles, auth methods and binding rules do alike: list, preview, and save what was previewed. */
@Component
public final class AclForms {
    private static final int TOKENS_NAMED = 12;

    private final AclChanges changes;

    AclForms(AclChanges changes) {
        this.changes = changes;
    }

    /** A UUID that finds nothing may be a secret, and is kept out of the address bar. */
    public static String list(Kind kind, String q, List<?> rows, ServerWebExchange exchange, Model model) {
        String shown = rows.isEmpty() ? Uuids.mask(q) : q;
        Requests.showUrl(exchange, Requests.link(Pages.home(kind), "q", shown));
        model.addAttribute("rows", rows).addAttribute("q", shown);
        return kind.label() + "/list";
    }

    public static String deletion(AclObject object, Model model) {
        model.addAttribute("object", object)
                .addAttribute("home", Pages.home(object.kind()))
                .addAttribute("part", Pages.section(object.kind()))
                .addAttribute("own", Pages.of(object))
                .addAttribute("base", Proposal.versionOf(object));
        return "grants/delete";
    }

    /** If someone got there first, the preview says so and compares with their version, so that the edit can go on. */
    public Mono<String> preview(
            Kind kind,
            Caller caller,
            ServerWebExchange exchange,
            Model model,
            BiFunction<Rulebook, Form, Proposal> draft) {
        return Form.posted(exchange)
                .flatMap(form -> changes.propose(kind, caller, book -> draft.apply(book, form))
                        .doOnNext(proposal -> model.addAttribute("object", proposal.subject()))
                        .flatMap(proposal -> changes.review(proposal, TOKENS_NAMED))
                        .doOnNext(review -> model.addAttribute("review", review)
                                .addAttribute("home", Pages.home(kind))
                                .addAttribute("overtaken", !review.version().equals(form.text("base"))))
                        .thenReturn("grants/review :: review"));
    }

    /** The form's {@code version} is the one that its preview was compared with. */
    public Mono<Void> save(
            Kind kind, Caller caller, ServerWebExchange exchange, BiFunction<Rulebook, Form, Proposal> draft) {
        return Form.posted(exchange)
                .flatMap(form -> changes.propose(
                                kind, caller, book -> draft.apply(book, form).basedOn(form.text("version")))
                        .flatMap(proposal -> changes.make(proposal, form.text("reason"), caller)))
                .map(Pages::of)
                .defaultIfEmpty("/" + Pages.section(kind))
                .flatMap(path -> Requests.redirect(exchange, path));
    }
}
