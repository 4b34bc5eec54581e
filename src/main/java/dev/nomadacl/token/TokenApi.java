package dev.nomadacl.token;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.nomadacl.audit.AuditNotes;
import dev.nomadacl.change.Guards;
import dev.nomadacl.change.Sender;
import dev.nomadacl.change.ledger.Descriptions;
import dev.nomadacl.change.ledger.Ledger;
import dev.nomadacl.change.ledger.Provenance;
import dev.nomadacl.change.plan.TokenEdit;
import dev.nomadacl.nomad.Token;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.text.Json;
import dev.nomadacl.web.BadInput;
import dev.nomadacl.web.Form;
import dev.nomadacl.web.JsonBody;
import dev.nomadacl.web.Requests;
import java.time.Instant;
import java.util.Base64;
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
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;

@RestController
@RequestMapping("/api/v1/tokens")
class TokenApi {
    private static final int DEFAULT_LIMIT = 100;
    private static final int MOST_PER_PAGE = 10_000;

    record Page(int total, List<TokenRow> items, @Nullable String next) {}

    record Detail(
            @JsonUnwrapped TokenRow token,
            @Nullable String batchId,
            @Nullable String replaces,
            boolean managed) {}

    private final Tokens tokens;
    private final TokenChanges changes;
    private final SecretLookup lookup;
    private final Ledger ledger;
    private final Guards guards;
    private final AuditNotes notes;
    private final Descriptions descriptions;

    TokenApi(
            Tokens tokens,
            TokenChanges changes,
            SecretLookup lookup,
            Ledger ledger,
            Guards guards,
            AuditNotes notes,
            Descriptions descriptions) {
        this.tokens = tokens;
        this.changes = changes;
        this.lookup = lookup;
        this.ledger = ledger;
        this.guards = guards;
        this.notes = notes;
        this.descriptions = descriptions;
    }

    @GetMapping
    Mono<Page> list(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange) {
        Form request = Form.query(exchange);
        int limit = Math.min(request.positive("limit", DEFAULT_LIMIT), MOST_PER_PAGE);
        notes.listed(caller, "token");
        return tokens.search(
                        request.raw("q"),
                        TokenOrder.parse(request.text("sort")),
                        fromCursor(request.text("cursor")),
                        0,
                        limit)
                .map(found -> new Page(
                        found.total(),
                        tokens.rows(found.tokens()),
                        found.more() ? cursor(found.tokens().get(limit - 1)) : null));
    }

    @GetMapping("/export")
    Mono<ResponseEntity<Flux<byte[]>>> export(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange) {
        return tokens.export(Form.query(exchange), caller);
    }

    @PostMapping("/lookup")
    Mono<ResponseEntity<Detail>> whose(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange) {
        return JsonBody.of(exchange)
                .flatMap(json -> lookup.whose(json.only("secret").text("secret"), caller))
                .map(this::detail);
    }

    @GetMapping("/{accessor}")
    Mono<ResponseEntity<Detail>> get(@AuthenticationPrincipal Caller caller, @PathVariable String accessor) {
        return existing(accessor, caller)
                .doOnNext(token -> notes.viewed(caller, descriptions.targetOf(token)))
                .map(this::detail);
    }

    @PatchMapping("/{accessor}")
    Mono<ResponseEntity<Detail>> edit(
            @AuthenticationPrincipal Caller caller, @PathVariable String accessor, ServerWebExchange exchange) {
        String version = Requests.ifMatch(exchange);
        return JsonBody.of(exchange)
                .flatMap(json -> existing(accessor, caller)
                        .flatMap(token ->
                                changes.edit(token, edit(json), version, json.text("reason"), Sender.of(caller))))
                .then(existing(accessor, caller))
                .map(this::detail);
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
        return tokens.find(accessor, caller).switchIfEmpty(Mono.error(TokenPage::noSuchToken));
    }

    private ResponseEntity<Detail> detail(Token token) {
        Provenance known = ledger.provenance(token.id());
        return ResponseEntity.ok()
                .eTag(known.versionOf(token))
                .body(new Detail(tokens.row(token), known.batchId(), known.replaces(), guards.isManaged(token)));
    }

    /** The last token of a page itself, so that the next page starts right even if that token has gone. */
    private static String cursor(Token last) {
        Token place = new Token(
                last.id(),
                last.name(),
                last.management(),
                List.of(),
                List.of(),
                false,
                Instant.EPOCH,
                last.expiresAt(),
                last.createIndex(),
                0);
        return Base64.getUrlEncoder().withoutPadding().encodeToString(Json.MAPPER.writeValueAsBytes(place));
    }

    private static @Nullable Token fromCursor(String cursor) {
        try {
            return cursor.isEmpty()
                    ? null
                    : Json.MAPPER
                            .readerFor(Token.class)
                            .with(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
                            .readValue(Base64.getUrlDecoder().decode(cursor));
        } catch (IllegalArgumentException | JacksonException e) {
            throw new BadInput(
                    "cursor", "The cursor is not one that this list gave. Pass on the value of next as it is.");
        }
    }
}
