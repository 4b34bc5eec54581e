package dev.nomadacl.audit.pages;

import dev.nomadacl.audit.AuditEvent;
import dev.nomadacl.audit.AuditNotes;
import dev.nomadacl.audit.AuditSearch;
import dev.nomadacl.audit.EventFilter;
import dev.nomadacl.audit.Found;
import dev.nomadacl.audit.proof.SigningKey;
import dev.nomadacl.audit.proof.Verdict;
import dev.nomadacl.audit.proof.Verifier;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.web.Form;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

@RestController
class AuditApi {
    private static final int DEFAULT_LIMIT = 100;
    private static final int MOST_PER_PAGE = 1_000;

    /** @param next the value of {@code before} for the next page */
    record Page(
            long total,
            long errors,
            boolean complete,
            List<AuditEvent> items,
            @Nullable Long next,
            List<Found.Bar> chart) {}

    private final AuditSearch search;
    private final Inquiries inquiries;
    private final Verifier verifier;
    private final SigningKey key;
    private final AuditNotes notes;

    AuditApi(AuditSearch search, Inquiries inquiries, Verifier verifier, SigningKey key, AuditNotes notes) {
        this.search = search;
        this.inquiries = inquiries;
        this.verifier = verifier;
        this.key = key;
        this.notes = notes;
    }

    @GetMapping("/api/v1/audit")
    Mono<Page> list(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange) {
        Form request = Form.query(exchange);
        notes.listed(caller, "audit");
        return search.search(new AuditSearch.Request(
                        EventFilter.parse(request.raw("q")),
                        request.positive("before", Integer.MAX_VALUE),
                        request.limit(DEFAULT_LIMIT, MOST_PER_PAGE),
                        request.flag("views"),
                        false))
                .map(found -> new Page(
                        found.total(),
                        found.errors(),
                        found.complete(),
                        found.rows().stream().map(Found.Row::event).toList(),
                        found.older(),
                        found.bars()));
    }

    @GetMapping("/api/v1/audit/{seq}")
    Mono<AuditEvent> event(@AuthenticationPrincipal Caller caller, @PathVariable String seq) {
        return inquiries.event(seq, caller);
    }

    @GetMapping("/api/v1/audit/errors")
    Mono<Inquiries.Causes> errors(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange) {
        return inquiries.errors(Form.query(exchange).raw("q"), caller);
    }

    @PostMapping("/api/v1/audit/verify")
    Mono<Verdict> verify(@AuthenticationPrincipal Caller caller) {
        return verifier.verify(caller);
    }

    @GetMapping({"/api/v1/audit/public-key", "/audit/public-key"})
    ResponseEntity<String> publicKey() {
        return ResponseEntity.ok().contentType(MediaType.TEXT_PLAIN).body(key.publicPem());
    }
}
