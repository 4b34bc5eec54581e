package dev.nomadacl.findings;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.nomadacl.audit.AuditNotes;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.web.Form;
import dev.nomadacl.web.JsonBody;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

@RestController
@RequestMapping("/api/v1")
class FindingApi {
    private static final int DEFAULT_LIMIT = 100;
    private static final int MOST_SUBJECTS = 10_000;

    /** @param search finds the open tokens in {@code GET /tokens} */
    record Summary(
            String id,
            Severity severity,
            String title,
            String advice,
            String kind,
            int open,
            int accepted,
            @Nullable LocalDate nextReview,
            @Nullable String search) {
        static Summary of(Finding finding) {
            Concern concern = finding.concern();
            return new Summary(
                    concern.id(),
                    concern.severity(),
                    concern.title(),
                    concern.advice(),
                    concern.kind().label(),
                    finding.open().size(),
                    finding.accepted().size(),
                    finding.nextReview(),
                    finding.search());
        }
    }

    record Detail(@JsonUnwrapped Summary summary, List<Subject> items) {}

    record Home(Overview.Counts counts, List<Overview.Day> expiries, List<Summary> findings) {}

    private final Findings findings;
    private final Reviews reviews;
    private final AuditNotes notes;

    FindingApi(Findings findings, Reviews reviews, AuditNotes notes) {
        this.findings = findings;
        this.reviews = reviews;
        this.notes = notes;
    }

    @GetMapping("/overview")
    Mono<Home> overview(@AuthenticationPrincipal Caller caller) {
        notes.listed(caller, "overview");
        return findings.overview()
                .map(overview -> new Home(overview.counts(), overview.expiries(), summaries(overview)));
    }

    @GetMapping("/findings")
    Mono<Map<String, List<Summary>>> list(@AuthenticationPrincipal Caller caller) {
        notes.listed(caller, "finding");
        return findings.overview().map(overview -> Map.of("items", summaries(overview)));
    }

    @GetMapping("/findings/{id}")
    Mono<Detail> get(@AuthenticationPrincipal Caller caller, @PathVariable String id, ServerWebExchange exchange) {
        notes.listed(caller, "finding");
        return detail(Concern.withId(id), caller, Form.query(exchange).limit(DEFAULT_LIMIT, MOST_SUBJECTS));
    }

    @PostMapping("/findings/{id}/accept")
    Mono<Detail> accept(@AuthenticationPrincipal Caller caller, @PathVariable String id, ServerWebExchange exchange) {
        Concern concern = Concern.withId(id);
        Form.query(exchange).only();
        return JsonBody.of(exchange)
                .map(json -> json.only("subjects", "until", "reason"))
                .flatMap(json -> reviews.accept(
                        concern,
                        json.optionalList("subjects"),
                        Long.MAX_VALUE,
                        json.text("until"),
                        json.text("reason"),
                        caller))
                .then(detail(concern, caller, DEFAULT_LIMIT));
    }

    @PostMapping("/findings/{id}/reopen")
    Mono<Detail> reopen(@AuthenticationPrincipal Caller caller, @PathVariable String id, ServerWebExchange exchange) {
        Concern concern = Concern.withId(id);
        Form.query(exchange).only();
        return JsonBody.of(exchange)
                .flatMap(json -> reviews.reopen(concern, json.only("subjects").optionalList("subjects"), caller))
                .then(detail(concern, caller, DEFAULT_LIMIT));
    }

    private Mono<Detail> detail(Concern concern, Caller caller, int limit) {
        return findings.list(concern, caller, limit)
                .map(listed -> new Detail(
                        Summary.of(listed.finding()),
                        Stream.concat(listed.open().stream(), listed.accepted().stream())
                                .toList()));
    }

    private static List<Summary> summaries(Overview overview) {
        return overview.findings().stream().map(Summary::of).toList();
    }
}
