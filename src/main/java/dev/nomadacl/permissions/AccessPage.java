package dev.nomadacl.permissions;

import dev.nomadacl.access.Question;
import dev.nomadacl.audit.AuditNotes;
import dev.nomadacl.grants.Questions;
import dev.nomadacl.grants.Rulebook;
import dev.nomadacl.grants.Rulebooks;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.web.BadInput;
import dev.nomadacl.web.Form;
import java.util.function.Function;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** "Who can", and the access of one token, role or policy, which their own pages load a part of. */
@Controller
class AccessPage {
    private static final int MOST_TOKENS = 50;

    private final Rulebooks rulebooks;
    private final Principals principals;
    private final WhoCan whoCan;
    private final AuditNotes notes;

    AccessPage(Rulebooks rulebooks, Principals principals, WhoCan whoCan, AuditNotes notes) {
        this.rulebooks = rulebooks;
        this.principals = principals;
        this.whoCan = whoCan;
        this.notes = notes;
    }

    @GetMapping("/access")
    Mono<String> who(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange, Model model) {
        notes.listed(caller, "access");
        return rulebooks.readFresh(caller, book -> {
            ask(book, Form.query(exchange), model, question -> whoCan.answer(book, question, MOST_TOKENS));
            return "access/who";
        });
    }

    @GetMapping(Principals.ROUTE)
    Mono<String> of(
            @AuthenticationPrincipal Caller caller,
            @PathVariable String kind,
            @PathVariable String id,
            ServerWebExchange exchange,
            Model model) {
        return rulebooks.readFresh(caller, book -> {
            Principal principal = principals.find(book, kind, id, caller);
            ask(book, Form.query(exchange), model, principal::decide);
            return show(principal, model);
        });
    }

    @GetMapping("/access/matrix")
    Mono<String> ofGrants(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange, Model model) {
        notes.listed(caller, "access");
        return rulebooks.read(book -> show(principals.imagine(book, Form.query(exchange)), model));
    }

    private static String show(Principal principal, Model model) {
        model.addAttribute("principal", principal)
                .addAttribute("matrix", principal.access().matrix());
        return "access/of";
    }

    private static void ask(Rulebook book, Form request, Model model, Function<Question, Object> answer) {
        QuestionForm form = QuestionForm.of(request, book.vocabulary());
        model.addAttribute("form", form);
        try {
            if (form.asked()) {
                model.addAttribute("answer", answer.apply(Questions.from(request, book.vocabulary())));
            }
        } catch (BadInput senseless) {
            model.addAttribute("senseless", senseless.getMessage());
        }
    }
}
