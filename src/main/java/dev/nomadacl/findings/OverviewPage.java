package dev.nomadacl.findings;

import dev.nomadacl.audit.AuditNotes;
import dev.nomadacl.change.run.BatchReports;
import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.nomad.Token;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.web.Requests;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import reactor.core.publisher.Mono;

@Controller
class OverviewPage {
    private static final int RECENT_BATCHES = 6;

    record Figure(String label, long count, String url) {}

    private final Inventory inventory;
    private final BatchReports batches;
    private final AuditNotes notes;

    OverviewPage(Inventory inventory, BatchReports batches, AuditNotes notes) {
        this.inventory = inventory;
        this.batches = batches;
        this.notes = notes;
    }

    @GetMapping("/")
    Mono<String> show(@AuthenticationPrincipal Caller caller, Model model) {
        if (!caller.seesAll()) {
            return Mono.just("redirect:/tokens/" + caller.token().id());
        }
        notes.listed(caller, "overview");
        return batches.newest("", RECENT_BATCHES)
                .doOnNext(recent -> model.addAttribute("batches", recent)
                        .addAttribute("cluster", inventory.cluster())
                        .addAttribute("figures", figures()))
                .thenReturn("overview");
    }

    private List<Figure> figures() {
        Instant now = Instant.now();
        Instant tomorrow = now.plus(Duration.ofHours(24));
        return List.of(
                figure("Tokens", "", token -> true),
                figure("Management", "type:management", Token::management),
                figure(
                        "Expire within 24 hours",
                        "expires:<24h",
                        token -> token.expiredAt(tomorrow) && !token.expiredAt(now)),
                figure("Never expire", "expires:never", token -> token.expiresAt() == null));
    }

    private Figure figure(String label, String search, Predicate<Token> counts) {
        return new Figure(label, inventory.tokens().filter(counts).count(), Requests.link("/tokens", "q", search));
    }
}
