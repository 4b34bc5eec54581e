package dev.nomadacl.batch;

import dev.nomadacl.audit.AuditNotes;
import dev.nomadacl.audit.Target;
import dev.nomadacl.change.Refused;
import dev.nomadacl.change.Sender;
import dev.nomadacl.change.run.Batch;
import dev.nomadacl.change.run.BatchReports;
import dev.nomadacl.change.run.Batches;
import dev.nomadacl.change.run.Idempotency;
import dev.nomadacl.change.run.Item;
import dev.nomadacl.change.run.Rollbacks;
import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.web.Bodies;
import dev.nomadacl.web.Form;
import dev.nomadacl.web.Requests;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

@RestController
@RequestMapping("/api/v1/batches")
class BatchApi {
    private static final int MOST_BATCHES = 1_000;

    record Page<T>(List<T> items, @Nullable String next) {}

    private final BatchRequests requests;
    private final Batches batches;
    private final BatchReports reports;
    private final Rollbacks rollbacks;
    private final SecretFiles secrets;
    private final Inventory inventory;
    private final AuditNotes notes;

    BatchApi(
            BatchRequests requests,
            Batches batches,
            BatchReports reports,
            Rollbacks rollbacks,
            SecretFiles secrets,
            Inventory inventory,
            AuditNotes notes) {
        this.requests = requests;
        this.batches = batches;
        this.reports = reports;
        this.rollbacks = rollbacks;
        this.secrets = secrets;
        this.inventory = inventory;
        this.notes = notes;
    }

    @PostMapping
    Mono<? extends ResponseEntity<?>> start(
            @AuthenticationPrincipal Caller caller,
            @RequestHeader(name = "Idempotency-Key", defaultValue = "") String key,
            ServerWebExchange exchange) {
        Form query = Form.query(exchange).only("dryRun", "reason", "skipExisting");
        if (query.flag("dryRun")) {
            return Bodies.of(exchange)
                    .flatMap(body -> requests.plan(body, query, caller))
                    .map(request -> ResponseEntity.ok(BatchJson.DryRun.of(request.plan(), inventory)));
        }
        return Bodies.of(exchange)
                .flatMap(body -> start(body, query, key, caller))
                .map(batch -> accepted(batch, exchange));
    }

    private Mono<Batch> start(byte[] body, Form query, String key, Caller caller) {
        Sender sender = Sender.of(caller);
        Idempotency once =
                key.isBlank() ? null : Idempotency.ofRequest(key, String.valueOf(query.flag("skipExisting")), body);
        return (once == null ? Mono.<Batch>empty() : batches.startedWith(once))
                .switchIfEmpty(requests.plan(body, query, caller)
                        .flatMap(request -> request.plan().isRefused()
                                ? Mono.error(batches.refuse(request.plan(), sender, Refused::invalid))
                                : batches.start(request.plan(), sender, request.reason(), once)));
    }

    @GetMapping
    Mono<Page<BatchJson>> list(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange) {
        Form query = Form.query(exchange);
        int limit = query.limit(100, MOST_BATCHES);
        notes.listed(caller, "batch");
        return reports.newest(query.text("cursor"), limit + 1)
                .map(found -> new Page<>(
                        found.stream().limit(limit).map(this::json).toList(),
                        found.size() > limit ? found.get(limit - 1).id() : null));
    }

    @GetMapping("/template")
    ResponseEntity<String> template() {
        return NewBatchPage.templateFile();
    }

    @GetMapping("/{id}")
    Mono<BatchJson> get(@AuthenticationPrincipal Caller caller, @PathVariable String id) {
        return reports.get(id)
                .doOnNext(batch -> notes.viewed(caller, Target.batch(batch.id())))
                .map(this::json);
    }

    @GetMapping("/{id}/items")
    Mono<Page<BatchJson.ItemJson>> items(
            @AuthenticationPrincipal Caller caller, @PathVariable String id, ServerWebExchange exchange) {
        Set<Item.State> states = BatchPage.statesNamed(Form.query(exchange).text("state"));
        return reports.get(id)
                .doOnNext(batch -> notes.viewed(caller, Target.batch(batch.id())))
                .flatMap(batch -> reports.items(id, states, -1, Integer.MAX_VALUE)
                        .map(items -> new Page<>(
                                items.stream()
                                        .map(item -> BatchJson.ItemJson.of(item, batch))
                                        .toList(),
                                null)));
    }

    @PostMapping("/{id}/secrets")
    Mono<ResponseEntity<Flux<byte[]>>> secrets(
            @AuthenticationPrincipal Caller caller, @PathVariable String id, ServerWebExchange exchange) {
        return secrets.of(id, Form.query(exchange).only("format"), caller);
    }

    @PostMapping("/{id}/{verb:cancel|resume|retry|rollback|revoke-surplus}")
    Mono<ResponseEntity<BatchJson>> act(
            @AuthenticationPrincipal Caller caller,
            @PathVariable String id,
            @PathVariable String verb,
            ServerWebExchange exchange) {
        Form query = Form.query(exchange);
        String reason = (verb.equals("rollback") ? query.only("reason") : query.only()).text("reason");
        Sender sender = Sender.of(caller);
        Mono<Batch> next = switch (verb) {
            case "cancel" -> batches.cancel(id, sender);
            case "rollback" -> rollbacks.stopAndRollBack(id, sender, reason);
            case "revoke-surplus" -> rollbacks.revokeSurplus(id, sender);
            default -> batches.resume(id, sender);
        };
        return next.map(batch -> accepted(batch, exchange));
    }

    private ResponseEntity<BatchJson> accepted(Batch batch, ServerWebExchange exchange) {
        return ResponseEntity.accepted()
                .header(HttpHeaders.LOCATION, Requests.url(exchange, "/api/v1/batches/" + batch.id()))
                .body(json(batch));
    }

    private BatchJson json(Batch batch) {
        return BatchJson.of(batch, reports.pausedBy(batch));
    }
}
