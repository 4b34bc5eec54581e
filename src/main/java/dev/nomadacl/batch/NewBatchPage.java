package dev.nomadacl.batch;

import dev.nomadacl.audit.Attribution;
import dev.nomadacl.audit.AuditNotes;
import dev.nomadacl.audit.Entry;
import dev.nomadacl.audit.Failure;
import dev.nomadacl.audit.Outcome;
import dev.nomadacl.batch.file.TokenFile;
import dev.nomadacl.change.Refused;
import dev.nomadacl.change.Sender;
import dev.nomadacl.change.plan.CreatePlanner;
import dev.nomadacl.change.plan.Drafts;
import dev.nomadacl.change.plan.Plan;
import dev.nomadacl.change.run.Batches;
import dev.nomadacl.change.run.Idempotency;
import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.nomad.Cluster;
import dev.nomadacl.nomad.Feature;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.text.Durations;
import dev.nomadacl.text.Words;
import dev.nomadacl.web.BadInput;
import dev.nomadacl.web.Download;
import dev.nomadacl.web.Form;
import dev.nomadacl.web.Requests;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** The bulk form, its preview, and the click that starts any previewed plan. */
@Controller
@RequestMapping("/batches")
class NewBatchPage {
    private static final Duration USUAL_LIFETIME = Duration.ofHours(8);
    private static final List<Duration> PRESETS =
            List.of(Duration.ofHours(1), USUAL_LIFETIME, Duration.ofHours(24), Duration.ofDays(7), Duration.ofDays(30));

    private final Inventory inventory;
    private final CreatePlanner planner;
    private final Drafts drafts;
    private final Batches batches;
    private final AuditNotes notes;

    NewBatchPage(Inventory inventory, CreatePlanner planner, Drafts drafts, Batches batches, AuditNotes notes) {
        this.notes = notes;
        this.inventory = inventory;
        this.planner = planner;
        this.drafts = drafts;
        this.batches = batches;
    }

    @GetMapping("/new")
    String form(Model model) {
        Cluster cluster = inventory.cluster();
        boolean expires = cluster.supports(Feature.EXPIRY);
        UnaryOperator<Duration> allowed = wanted -> Collections.max(
                List.of(cluster.minLifetime(), Collections.min(List.of(wanted, cluster.maxLifetime()))));
        model.addAttribute("cluster", cluster)
                .addAttribute("policies", inventory.policies())
                .addAttribute("roles", inventory.roles())
                .addAttribute("rolesLacking", cluster.lacks(Feature.ROLES))
                .addAttribute("expiryLacking", cluster.lacks(Feature.EXPIRY))
                .addAttribute("ttl", expires ? Durations.compact(allowed.apply(USUAL_LIFETIME)) : "")
                .addAttribute(
                        "presets",
                        expires
                                ? PRESETS.stream()
                                        .map(allowed)
                                        .distinct()
                                        .map(Durations::compact)
                                        .toList()
                                : List.of());
        return "batch/new";
    }

    @GetMapping("/template")
    ResponseEntity<String> template() {
        return templateFile();
    }

    static ResponseEntity<String> templateFile() {
        return Download.CSV.attachment("tokens-template").body(TokenFile.template());
    }

    @PostMapping("/new")
    Mono<String> preview(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange, Model model) {
        return Form.posted(exchange)
                .flatMap(form -> planner.plan(new CreateForm(form).request(), caller, RepeatedFaults::folded))
                .map(plan -> drafts.keep(plan, caller))
                .doOnNext(preview -> model.addAttribute("preview", preview))
                .thenReturn("preview :: preview");
    }

    /** The draft's id is the idempotency key, so a double click, or a click after Back, leads to the same batch. */
    @PostMapping
    Mono<Void> start(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange) {
        return Form.posted(exchange)
                .flatMap(form -> {
                    String draft = form.text("draft");
                    Idempotency once = Idempotency.ofDraft(draft);
                    return Mono.justOrEmpty(drafts.find(draft, caller))
                            .doOnNext(plan -> checkConfirmation(plan, form.text("confirmation"), caller))
                            .flatMap(plan -> batches.start(plan, Sender.of(caller), form.text("reason"), once))
                            .doOnNext(batch -> drafts.discard(draft))
                            .switchIfEmpty(batches.startedWith(once));
                })
                .switchIfEmpty(Mono.error(
                        () -> Refused.conflict("This preview has expired. Preview again: the form is as you left it.")))
                .flatMap(batch -> Requests.redirect(exchange, "/batches/" + batch.id()));
    }

    private void checkConfirmation(Plan plan, String typed, Caller caller) {
        String wanted = plan.confirmation();
        if (wanted != null && !wanted.equalsIgnoreCase(typed.replace(",", ""))) {
            Attribution by = Attribution.to(caller);
            notes.repeating(
                    Entry.of("batch.start", Outcome.DENIED, by)
                            .failing(Failure.of(plan.title() + ": the typed confirmation was wrong.")),
                    by);
            throw new BadInput("confirmation", "Type " + Words.quote(wanted) + " to confirm.");
        }
    }
}
