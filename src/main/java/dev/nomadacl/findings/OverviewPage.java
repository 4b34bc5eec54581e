package dev.nomadacl.findings;

import dev.nomadacl.audit.AuditHistory;
import dev.nomadacl.audit.AuditNotes;
import dev.nomadacl.change.run.BatchReports;
import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.store.StoreException;
import dev.nomadacl.web.Requests;
import java.util.List;
import java.util.Map;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import reactor.core.publisher.Mono;

@Controller
class OverviewPage {
    private static final int RECENT = 6;

    record Figure(String label, long count, String url) {}

    private final Inventory inventory;
    private final Findings findings;
    private final BatchReports batches;
    private final AuditHistory history;
    private final AuditNotes notes;

    OverviewPage(Inventory inventory, Findings findings, BatchReports batches, AuditHistory history, AuditNotes notes) {
        this.inventory = inventory;
        this.findings = findings;
        this.batches = batches;
        this.history = history;
        this.notes = notes;
    }

    /** Asks nothing of Nomad, and does without the database if that fails, so that it is there when it is needed most. */
    @GetMapping("/")
    Mono<String> show(@AuthenticationPrincipal Caller caller, Model model) {
        if (!caller.seesAll()) {
            return Mono.just("redirect:/tokens/" + caller.token().id());
        }
        notes.listed(caller, "overview");
        Mono<Map<String, ?>> recent = Mono.zip(
                        batches.newest("", RECENT), history.recentActivity(RECENT), history.recentErrors(RECENT))
                .<Map<String, ?>>map(
                        all -> Map.of("batches", all.getT1(), "activity", all.getT2(), "errors", all.getT3()))
                .onErrorReturn(StoreException.class, Map.of());
        return Mono.zip(findings.overview(), recent)
                .doOnNext(both -> model.addAllAttributes(both.getT2())
                        .addAttribute("cluster", inventory.cluster())
                        .addAttribute("overview", both.getT1())
                        .addAttribute("figures", figures(both.getT1().counts())))
                .thenReturn("overview");
    }

    private static List<Figure> figures(Overview.Counts counts) {
        return List.of(
                new Figure("Tokens", counts.tokens(), "/tokens"),
                new Figure("Management", counts.management(), Requests.link("/tokens", "q", "type:management")),
                new Figure(
                        "Expire within 24 hours",
                        counts.expireWithin24Hours(),
                        Requests.link("/tokens", "q", "expires:<24h")),
                new Figure("Never expire", counts.neverExpire(), Requests.link("/tokens", "q", "expires:never")),
                new Figure("Policies", counts.policies(), "/policies"),
                new Figure("Roles", counts.roles(), "/roles"));
    }
}
