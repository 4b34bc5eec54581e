package dev.nomadacl.audit.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.nomadacl.audit.Attribution;
import dev.nomadacl.audit.AuditEvent;
import dev.nomadacl.audit.AuditLog;
import dev.nomadacl.audit.AuditNotes;
import dev.nomadacl.audit.Entry;
import dev.nomadacl.audit.EventFilter;
import dev.nomadacl.audit.EventReader;
import dev.nomadacl.audit.proof.Checkpoints;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.store.Store;
import dev.nomadacl.web.BadInput;
import dev.nomadacl.web.Form;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

@RestController
class ExportRoutes {
    /** Neither JSON nor CSV, so that what a client saved before the connection dropped does not parse. */
    private static final byte[] FAILED = "\"EXPORT FAILED: this file is incomplete".getBytes(UTF_8);

    private final Store store;
    private final AuditLog log;
    private final AuditNotes notes;
    private final Checkpoints checkpoints;
    private final EventReader reader;

    ExportRoutes(Store store, AuditLog log, AuditNotes notes, Checkpoints checkpoints, EventReader reader) {
        this.store = store;
        this.log = log;
        this.notes = notes;
        this.checkpoints = checkpoints;
        this.reader = reader;
    }

    @GetMapping({"/audit/export", "/api/v1/audit/export"})
    Mono<ResponseEntity<Flux<byte[]>>> export(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange) {
        Form request = Form.query(exchange);
        ExportFormat format = ExportFormat.named(request.has("format") ? request.text("format") : "csv")
                .orElseThrow(() -> new BadInput("format", "The format is csv, jsonl or ocsf."));
        EventFilter filter = EventFilter.parse(request.raw("q"));
        long after = after(request.text("after"));
        Entry entry = Entry.success("audit.export", Attribution.to(caller))
                .with(new TreeMap<>(Map.of("format", format.label(), "filtered", !filter.isEmpty(), "after", after)));
        Function<List<Entry>, Mono<Long>> recording =
                entries -> record(entries, format == ExportFormat.JSONL && filter.isEmpty());
        // A collector's polls repeat. Any other export is recorded by itself.
        Mono<Long> recorded = request.text("after").isEmpty()
                ? recording.apply(List.of(entry))
                : notes.recordingFirst(entry, caller.token().id(), recording);
        // Only the whole log can be verified, so a part must not pass for it.
        String name = filter.isEmpty() && after == 0 ? "audit" : "audit-part";
        return recorded.map(last -> {
            // One page is written out while the next is read.
            ResponseEntity<Flux<byte[]>> file = format.file(
                    name, reader.oldestFirst(filter, after, last).publishOn(Schedulers.boundedElastic(), 2));
            return ResponseEntity.ok()
                    .headers(file.getHeaders())
                    .header("X-Audit-Last-Seq", last.toString())
                    .body(markingFailure(requireNonNull(file.getBody())));
        });
    }

    /** Gives the number at which the export ends. It goes through the writer, so all up to there is on disk. */
    private Mono<Long> record(List<Entry> entries, boolean signed) {
        return signed
                ? checkpoints.signAfter(entries).map(AuditEvent::seq)
                : store.write(sql -> {
                    log.append(sql, entries);
                    return log.tip(sql).map(AuditEvent::seq).orElse(0L);
                });
    }

    /** A failure before the first byte is still an ordinary error reply. */
    private static Flux<byte[]> markingFailure(Flux<byte[]> body) {
        return body.switchOnFirst((first, all) -> first.hasValue()
                // The pause lets the mark be flushed, which closing the connection does not wait for.
                ? all.onErrorResume(failure -> Flux.just(FAILED)
                        .concatWith(Mono.delay(Duration.ofMillis(100)).then(Mono.error(failure))))
                : all);
    }

    private static long after(String typed) {
        if (!typed.matches("\\d{0,18}")) {
            throw new BadInput("after", "Give after as the seq of the last event that you have, or 0.");
        }
        return typed.isEmpty() ? 0 : Long.parseLong(typed);
    }
}
