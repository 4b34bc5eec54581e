package dev.nomadacl.token;

import dev.nomadacl.audit.Attribution;
import dev.nomadacl.audit.AuditLog;
import dev.nomadacl.audit.AuditNotes;
import dev.nomadacl.audit.Entry;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.text.Uuids;
import dev.nomadacl.web.BadInput;
import dev.nomadacl.web.Download;
import dev.nomadacl.web.Form;
import java.util.Map;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.ResponseBody;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

@Controller
class AsOfRoutes {
    private static final int PAGE_SIZE = 100;

    private final AsOf asOf;
    private final AuditLog log;
    private final AuditNotes notes;

    AsOfRoutes(AsOf asOf, AuditLog log, AuditNotes notes) {
        this.asOf = asOf;
        this.log = log;
        this.notes = notes;
    }

    @GetMapping("/audit/as-of")
    Mono<String> page(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange, Model model) {
        Form request = Form.query(exchange);
        int page = request.positive("page", 1);
        model.addAttribute("at", Uuids.mask(request.text("at")))
                .addAttribute("can", Uuids.mask(request.text("can")))
                .addAttribute("page", page);
        return (request.text("at").isEmpty() ? Mono.<AsOf.Answer>empty() : answer(caller, exchange))
                .doOnNext(answer -> model.addAttribute("answer", answer)
                        .addAttribute(
                                "rows",
                                answer.items().stream()
                                        .skip((page - 1L) * PAGE_SIZE)
                                        .limit(PAGE_SIZE)
                                        .toList())
                        .addAttribute(
                                "more", (long) page * PAGE_SIZE < answer.items().size()))
                .doOnError(BadInput.class, bad -> model.addAttribute("fault", bad.getMessage()))
                .onErrorComplete(BadInput.class)
                .thenReturn("audit/as-of");
    }

    @GetMapping("/api/v1/audit/as-of")
    @ResponseBody
    Mono<AsOf.Answer> answer(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange) {
        notes.listed(caller, "as-of");
        return at(Form.query(exchange));
    }

    @GetMapping({"/audit/as-of/export", "/api/v1/audit/as-of/export"})
    Mono<ResponseEntity<Flux<byte[]>>> export(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange) {
        Form request = Form.query(exchange);
        Download format = Download.askedFor(request);
        return at(request)
                .delayUntil(answer -> log.record(Entry.success("token.export", Attribution.to(caller))
                        .with(Map.of(
                                "format",
                                format.extension(),
                                "tokens",
                                answer.items().size(),
                                "asOf",
                                answer.at()))))
                .map(answer -> format.of(
                        "tokens-as-of-" + answer.at().toString().replace(":", ""),
                        PastCluster.Row.COLUMNS,
                        Download.pages(answer.items())));
    }

    private Mono<AsOf.Answer> at(Form request) {
        return asOf.at(request.text("at"), request.text("can"));
    }
}
