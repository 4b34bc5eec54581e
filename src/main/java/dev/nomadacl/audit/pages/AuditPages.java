package dev.nomadacl.audit.pages;

import dev.nomadacl.audit.proof.SigningKey;
import dev.nomadacl.audit.proof.Verifier;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.web.Form;
import java.util.List;
import java.util.Map;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.reactive.result.view.Rendering;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

@Controller
@RequestMapping("/audit")
class AuditPages {
    private static final List<String> PERIODS = List.of("1h", "24h", "7d", "30d");

    private final Inquiries inquiries;
    private final Verifier verifier;
    private final SigningKey key;

    AuditPages(Inquiries inquiries, Verifier verifier, SigningKey key) {
        this.inquiries = inquiries;
        this.verifier = verifier;
        this.key = key;
    }

    @GetMapping("/{seq}")
    Mono<Rendering> event(@AuthenticationPrincipal Caller caller, @PathVariable String seq) {
        return inquiries
                .event(seq, caller)
                .publishOn(Schedulers.boundedElastic())
                .map(event -> Rendering.view("audit/event")
                        .modelAttribute("detail", EventDetail.of(event))
                        .build());
    }

    @GetMapping("/errors")
    Mono<Rendering> errors(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange) {
        String asked = Form.query(exchange).text("within");
        String within = PERIODS.contains(asked) ? asked : "24h";
        return inquiries
                .errors("time:<" + within, caller)
                .map(causes -> Rendering.view("audit/errors")
                        .model(Map.of("causes", causes, "within", within, "periods", PERIODS))
                        .build());
    }

    @GetMapping("/verify")
    Rendering verifyForm() {
        return verifyPage().build();
    }

    @PostMapping("/verify")
    Mono<Rendering> verify(@AuthenticationPrincipal Caller caller) {
        return verifier.verify(caller)
                .map(verdict -> verifyPage().modelAttribute("verdict", verdict).build());
    }

    private Rendering.Builder<?> verifyPage() {
        return Rendering.view("audit/verify").modelAttribute("fingerprint", key.fingerprint());
    }
}
