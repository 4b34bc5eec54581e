package dev.nomadacl.batch;

import dev.nomadacl.audit.AuditNotes;
import dev.nomadacl.audit.Target;
import dev.nomadacl.change.Refused;
import dev.nomadacl.change.Sender;
import dev.nomadacl.change.plan.Drafts;
import dev.nomadacl.change.run.Batch;
import dev.nomadacl.change.run.BatchReports;
import dev.nomadacl.change.run.BatchSecrets;
import dev.nomadacl.change.run.Batches;
import dev.nomadacl.change.run.Item;
import dev.nomadacl.change.run.Rollbacks;
import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.web.BadInput;
import dev.nomadacl.web.Form;
import dev.nomadacl.web.Requests;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** The list of batches, and one batch's progress and report. */
@Controller
@RequestMapping("/batches")
class BatchPage {
    private static final int PAGE_SIZE = 50;
    private static final Duration POLL_EVERY = Duration.ofMillis(400);

    record Line(BatchJson.ItemJson item, boolean gone) {}

    private final BatchReports reports;
    private final Batches batches;
    private final Rollbacks rollbacks;
    private final BatchSecrets secrets;
    private final SecretFiles secretFiles;
    private final Drafts drafts;
    private final Inventory inventory;
    private final AuditNotes notes;

    BatchPage(
            BatchReports reports,
            Batches batches,
            Rollbacks rollbacks,
            BatchSecrets secrets,
            SecretFiles secretFiles,
            Drafts drafts,
            Inventory inventory,
            AuditNotes notes) {
        this.reports = reports;
        this.batches = batches;
        this.rollbacks = rollbacks;
        this.secrets = secrets;
        this.secretFiles = secretFiles;
        this.drafts = drafts;
        this.inventory = inventory;
        this.notes = notes;
    }

    static Set<Item.State> statesNamed(String label) {
        Set<Item.State> states = Arrays.stream(Item.State.values())
                .filter(state -> label.isEmpty() || state.label().equals(label))
                .collect(Collectors.toSet());
        if (states.isEmpty()) {
            throw new BadInput("state", "The state is pending, succeeded, failed, unknown or surplus.");
        }
        return states;
    }

    @GetMapping
    Mono<String> list(
            @AuthenticationPrincipal Caller caller, @RequestParam(defaultValue = "") String before, Model model) {
        notes.listed(caller, "batch");
        return reports.newest(before, PAGE_SIZE + 1)
                .doOnNext(found -> model.addAttribute("batches", found.subList(0, Math.min(PAGE_SIZE, found.size())))
                        .addAttribute(
                                "older",
                                found.size() > PAGE_SIZE
                                        ? found.get(PAGE_SIZE - 1).id()
                                        : null)
                        .addAttribute("firstPage", before.isEmpty()))
                .thenReturn("batch/list");
    }

    /** The first rows of a running batch say nothing of its progress, and would be drawn again at each poll. */
    private static boolean showsItems(Batch batch, String state) {
        return !batch.running() || !state.isEmpty();
    }

    /** A running batch's page asks again as soon as it has an answer, and the answer waits, so the end shows at once. */
    @GetMapping("/{id}")
    Mono<String> show(
            @AuthenticationPrincipal Caller caller, @PathVariable String id, ServerWebExchange exchange, Model model) {
        Form query = Form.query(exchange);
        String state = query.text("state");
        int from = query.positive("from", 1);
        Set<Item.State> states = statesNamed(state);
        return (Requests.isPoll(exchange) ? reports.atEndOrAfter(id, POLL_EVERY) : reports.get(id))
                .flatMap(batch -> Mono.zip(
                        Mono.just(batch),
                        showsItems(batch, state)
                                ? reports.items(id, states, from - 2, PAGE_SIZE + 1)
                                : Mono.just(List.<Item>of()),
                        reports.scheduled(id)))
                .doOnNext(all -> {
                    Batch batch = all.getT1();
                    List<Item> items = all.getT2();
                    notes.viewed(caller, Target.batch(batch.id()));
                    model.addAttribute("batch", batch)
                            .addAttribute("pausedBy", reports.pausedBy(batch))
                            .addAttribute("scheduled", all.getT3())
                            .addAttribute("state", state)
                            .addAttribute("showsItems", showsItems(batch, state))
                            .addAttribute(
                                    "self",
                                    Requests.link(
                                            "/batches/" + id,
                                            "state",
                                            state,
                                            "from",
                                            from == 1 ? "" : String.valueOf(from)))
                            .addAttribute("from", from)
                            .addAttribute(
                                    "next",
                                    items.size() > PAGE_SIZE
                                            ? items.get(PAGE_SIZE).position() + 1
                                            : null)
                            .addAttribute(
                                    "lines",
                                    items.stream()
                                            .limit(PAGE_SIZE)
                                            .map(item -> line(item, batch))
                                            .toList());
                })
                .thenReturn("batch/batch");
    }

    @PostMapping("/{id}/secrets")
    Mono<ResponseEntity<Flux<byte[]>>> download(
            @AuthenticationPrincipal Caller caller, @PathVariable String id, ServerWebExchange exchange) {
        return Form.posted(exchange).flatMap(form -> secretFiles.of(id, form, caller));
    }

    @PostMapping("/{id}/secret")
    Mono<String> reveal(@AuthenticationPrincipal Caller caller, @PathVariable String id, Model model) {
        return reports.get(id)
                .filter(batch -> batch.counts().total() == 1)
                .switchIfEmpty(Mono.error(() -> Refused.conflict("This batch has several secrets. Download them.")))
                .then(secrets.handOut(id, Sender.of(caller)))
                .doOnNext(rows -> model.addAttribute("rows", rows))
                .thenReturn("batch/secret :: secret");
    }

    @PostMapping("/{id}/{verb:cancel|resume|revoke-surplus}")
    Mono<Void> act(
            @AuthenticationPrincipal Caller caller,
            @PathVariable String id,
            @PathVariable String verb,
            ServerWebExchange exchange) {
        Sender sender = Sender.of(caller);
        Mono<Batch> next = switch (verb) {
            case "cancel" -> batches.cancel(id, sender);
            case "resume" -> batches.resume(id, sender);
            default -> rollbacks.revokeSurplus(id, sender);
        };
        return next.flatMap(batch -> Requests.redirect(exchange, "/batches/" + batch.id()));
    }

    @GetMapping("/{id}/rollback")
    Mono<String> rollbackForm(@PathVariable String id, Model model) {
        return reports.get(id)
                .doOnNext(batch -> model.addAttribute("batch", batch))
                .thenReturn("batch/rollback");
    }

    @PostMapping("/{id}/rollback")
    Mono<String> previewRollback(@AuthenticationPrincipal Caller caller, @PathVariable String id, Model model) {
        return rollbacks
                .plan(id, Sender.of(caller))
                .doOnNext(plan -> model.addAttribute("preview", drafts.keep(plan, caller)))
                .thenReturn("preview :: preview");
    }

    private Line line(Item item, Batch batch) {
        String made = item.made();
        return new Line(BatchJson.ItemJson.of(item, batch), made != null && inventory.token(made) == null);
    }
}
