package dev.nomadacl.audit.export;

import dev.nomadacl.audit.Attribution;
import dev.nomadacl.audit.AuditLog;
import dev.nomadacl.audit.Entry;
import dev.nomadacl.audit.EventFilter;
import dev.nomadacl.audit.EventReader;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.store.Store;
import dev.nomadacl.web.Download;
import dev.nomadacl.web.Form;
import java.util.List;
import java.util.Map;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

@RestController
class ExportRoutes {
    private final Store store;
    private final AuditLog log;
    private final EventReader reader;

    ExportRoutes(Store store, AuditLog log, EventReader reader) {
        this.store = store;
        this.log = log;
        this.reader = reader;
    }

    @GetMapping({"/audit/export", "/api/v1/audit/export"})
    Mono<ResponseEntity<Flux<byte[]>>> export(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange) {
        Form request = Form.query(exchange);
        Download format = Download.askedFor(request);
        EventFilter filter = EventFilter.parse(request.raw("q"));
        long after = request.text("after").equals("0") ? 0 : request.positive("after", 0);
        Entry entry = Entry.success("audit.export", Attribution.to(caller))
                .with(Map.of("format", format.extension(), "filtered", !filter.isEmpty(), "after", after));
        return store.write(sql -> {
                    log.append(sql, List.of(entry));
                    return log.newestSeq(sql);
                })
                .map(last -> format.of("audit", EventColumns.ALL, reader.oldestFirst(filter, after, last)));
    }
}
