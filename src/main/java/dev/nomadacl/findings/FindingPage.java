package dev.nomadacl.findings;

import dev.nomadacl.audit.AuditNotes;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.web.Form;
import dev.nomadacl.web.Requests;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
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

@Controller
@RequestMapping("/findings/{id}")
class FindingPage {
    private static final int MOST_SHOWN = 500;
    private static final int USUAL_DAYS = 90;

    private final Findings findings;
    private final Reviews reviews;
    private final AuditNotes notes;

    FindingPage(Findings findings, Reviews reviews, AuditNotes notes) {
        this.findings = findings;
        this.reviews = reviews;
        this.notes = notes;
    }

    @GetMapping
    Mono<String> show(@AuthenticationPrincipal Caller caller, @PathVariable String id, Model model) {
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        notes.listed(caller, "finding");
        return findings.list(Concern.withId(id), caller, MOST_SHOWN)
                .doOnNext(listed -> model.addAttribute("finding", listed.finding())
                        .addAttribute("open", listed.open())
                        .addAttribute("accepted", listed.accepted())
                        .addAttribute("earliest", today.plusDays(1))
                        .addAttribute("usual", today.plusDays(USUAL_DAYS))
                        .addAttribute("latest", today.plus(Reviews.LONGEST)))
                .thenReturn("findings/finding");
    }

    @PostMapping("/accept")
    Mono<Void> accept(@AuthenticationPrincipal Caller caller, @PathVariable String id, ServerWebExchange exchange) {
        Concern concern = Concern.withId(id);
        return Form.posted(exchange)
                .flatMap(form -> reviews.accept(
                        concern, subjects(form), asOf(form), form.text("until"), form.text("reason"), caller))
                .then(Mono.defer(() -> Requests.redirect(exchange, "/findings/" + concern.id())));
    }

    @PostMapping("/reopen")
    Mono<Void> reopen(@AuthenticationPrincipal Caller caller, @PathVariable String id, ServerWebExchange exchange) {
        Concern concern = Concern.withId(id);
        return Form.posted(exchange)
                .flatMap(form -> reviews.reopen(concern, subjects(form), caller))
                .then(Mono.defer(() -> Requests.redirect(exchange, "/findings/" + concern.id())));
    }

    private static @Nullable List<String> subjects(Form form) {
        return form.ticked("all") ? null : form.all("subject");
    }

    private static long asOf(Form form) {
        return form.text("asOf").matches("\\d{1,18}") ? Long.parseLong(form.text("asOf")) : 0;
    }
}
