package dev.nomadacl.token;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.nomadacl.audit.AuditNotes;
import dev.nomadacl.change.Guards;
import dev.nomadacl.change.Refused;
import dev.nomadacl.change.Sender;
import dev.nomadacl.change.ledger.Descriptions;
import dev.nomadacl.change.ledger.Ledger;
import dev.nomadacl.change.ledger.Provenance;
import dev.nomadacl.change.plan.Federation;
import dev.nomadacl.change.plan.TokenEdit;
import dev.nomadacl.inventory.InventorySync;
import dev.nomadacl.inventory.StaleRegion;
import dev.nomadacl.nomad.Token;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.web.Form;
import dev.nomadacl.web.JsonBody;
import dev.nomadacl.web.Requests;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

@RestController
@RequestMapping("/api/v1/tokens")
class TokenApi {
    private static final int DEFAULT_LIMIT = 100;
    private static final int MOST_PER_PAGE = 10_000;

    /** @param staleRegions those whose tokens are as they were last seen */
    record Page(int total, List<TokenRow> items, @Nullable String next, List<StaleRegion> staleRegions) {}

    record Detail(
            @JsonUnwrapped TokenRow token,
            @Nullable String batchId,
            @Nullable String replaces,
            boolean managed) {}

    private final Tokens tokens;
    private final TokenChanges changes;
    private final SecretLookup lookup;
    private final InventorySync sync;
    private final Federation federation;
    private final Ledger ledger;
    private final Guards guards;
    private final AuditNotes notes;
    private final Descriptions descriptions;

    TokenApi(
            Tokens tokens,
            TokenChanges changes,
            SecretLookup lookup,
            InventorySync sync,
            Federation federation,
            Ledger ledger,
            Guards guards,
            AuditNotes notes,
            Descriptions descriptions) {
        this.tokens = tokens;
        this.changes = changes;
        this.lookup = lookup;
        this.sync = sync;
        this.federation = federation;
        this.ledger = ledger;
        this.guards = guards;
        this.notes = notes;
        this.descriptions = descriptions;
    }

    @GetMapping
    Mono<Page> list(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange) {
        Form request = Form.query(exchange);
        int limit = request.limit(DEFAULT_LIMIT, MOST_PER_PAGE);
        notes.listed(caller, "token");
        return tokens.search(
                        request.raw("q"),
                        TokenOrder.parse(request.text("sort")),
                        Cursor.read(request.text("cursor")),
                        0,
                        limit)
                .map(found -> new Page(
                        found.total(),
                        tokens.rows(found.tokens()),
                        found.more() ? Cursor.after(found.tokens().get(limit - 1)) : null,
                        sync.staleRegions()));
    }

    @GetMapping("/export")
    Mono<ResponseEntity<Flux<byte[]>>> export(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange) {
        return tokens.export(Form.query(exchange), caller);
    }

    @PostMapping("/lookup")
    Mono<ResponseEntity<Detail>> whose(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange) {
        return JsonBody.of(exchange)
                .flatMap(json -> lookup.whose(json.only("secret").text("secret"), caller))
                .map(token -> detail(token, caller));
    }

    @GetMapping("/{accessor}")
    Mono<ResponseEntity<Detail>> get(@AuthenticationPrincipal Caller caller, @PathVariable String accessor) {
        return existing(accessor, caller)
                .doOnNext(token -> notes.viewed(caller, descriptions.targetOf(token)))
                .map(token -> detail(token, caller));
    }

    @PatchMapping("/{accessor}")
    Mono<ResponseEntity<Detail>> edit(
            @AuthenticationPrincipal Caller caller, @PathVariable String accessor, ServerWebExchange exchange) {
        String version = Requests.ifMatch(exchange);
        Form query = Form.query(exchange).only("reason");
        return JsonBody.of(exchange)
                .flatMap(json -> existing(accessor, caller)
                        .flatMap(token -> changes.edit(
                                token, edit(json), version, json.textOr("reason", query), Sender.of(caller))))
                .then(existing(accessor, caller))
                .map(token -> detail(token, caller));
    }

    @DeleteMapping("/{accessor}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    Mono<Void> revoke(
            @AuthenticationPrincipal Caller caller, @PathVariable String accessor, ServerWebExchange exchange) {
        String reason = Form.query(exchange).only("reason").text("reason");
        return existing(accessor, caller).flatMap(token -> changes.revoke(token, reason, Sender.of(caller)));
    }

    private static TokenEdit edit(JsonBody json) {
        json.only("name", "policies", "roles", "owner", "note", "reason");
        return new TokenEdit(
                json.optionalText("name"),
                false,
                TokenEdit.Grants.replacedBy(json.optionalList("policies")),
                TokenEdit.Grants.replacedBy(json.optionalList("roles")),
                json.optionalText("owner"),
                json.optionalText("note"));
    }

    private Mono<Token> existing(String accessor, Caller caller) {
        return tokens.find(accessor, caller).switchIfEmpty(Mono.error(this::unknown));
    }

    /** A script takes 404 for "gone", which is not known while a region is stale. */
    private Refused unknown() {
        return federation
                .staleness()
                .map(why -> Refused.unavailable(why + " No other has this token."))
                .orElseGet(TokenPage::noSuchToken);
    }

    /** A holder is not told who made its token, in which batch, or in place of which other. */
    private ResponseEntity<Detail> detail(Token token, Caller caller) {
        Provenance all = ledger.provenance(token.id());
        Provenance known = caller.seesAll() ? all : Provenance.NONE.annotated(all.owner(), all.note());
        return ResponseEntity.ok()
                .eTag(known.versionOf(token))
                .body(new Detail(tokens.row(token, known), known.batchId(), known.replaces(), guards.isManaged(token)));
    }
}
