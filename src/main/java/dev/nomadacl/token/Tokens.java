package dev.nomadacl.token;

import dev.nomadacl.audit.Attribution;
import dev.nomadacl.audit.AuditLog;
import dev.nomadacl.audit.Entry;
import dev.nomadacl.change.ledger.Ledger;
import dev.nomadacl.change.ledger.Provenance;
import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.inventory.InventorySync;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.nomad.Token;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.text.Durations;
import dev.nomadacl.text.Uuids;
import dev.nomadacl.web.Download;
import dev.nomadacl.web.Form;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Searches the inventory. A page and its API route both come here. */
@Component
final class Tokens {
    /** @param total all that match, on any page */
    record Found(int total, List<Token> tokens, boolean more) {}

    private final Inventory inventory;
    private final InventorySync sync;
    private final Ledger ledger;
    private final TokenFilter filter;
    private final AuditLog log;

    Tokens(Inventory inventory, InventorySync sync, Ledger ledger, TokenFilter filter, AuditLog log) {
        this.inventory = inventory;
        this.sync = sync;
        this.ledger = ledger;
        this.filter = filter;
        this.log = log;
    }

    /** One scan that keeps only the best {@code skip + limit}, so a page costs the same in any order. */
    Mono<Found> search(String q, TokenOrder order, @Nullable Token after, int skip, int limit) {
        return Mono.fromSupplier(() -> {
                    Comparator<Token> sort = order.comparator();
                    Predicate<Token> onward = token -> after == null || sort.compare(token, after) > 0;
                    Predicate<Token> wanted = filter.of(filter.parse(q));
                    // A scan mostly waits for memory, which several cores can do at once.
                    Best<Token> best = inventory.stretches().parallelStream()
                            .collect(
                                    () -> new Best<>(sort, onward, Math.addExact(skip, limit)),
                                    (kept, stretch) -> stretch.forEach(wanted, kept::offer),
                                    Best::merge);
                    return new Found(
                            best.total(), best.sorted().stream().skip(skip).toList(), best.leftSomeOut());
                })
                .subscribeOn(Schedulers.boundedElastic());
    }

    Mono<List<Token>> allMatching(String q, TokenOrder order) {
        return search(q, order, null, 0, Integer.MAX_VALUE).map(Found::tokens);
    }

    /** Empty if there is none. What was typed never goes to Nomad, since it may be a secret. */
    Mono<Token> find(String accessor, Caller caller) {
        Mono<Token> known = Mono.fromSupplier(() -> inventory.token(accessor.toLowerCase(Locale.ROOT)));
        return caller.live() && Uuids.isUuid(accessor)
                ? known.switchIfEmpty(sync.catchUp(Kind.TOKEN).then(known))
                : known;
    }

    Mono<ResponseEntity<Flux<byte[]>>> export(Form request, Caller caller) {
        Download format = Download.askedFor(request);
        return allMatching(request.raw("q"), TokenOrder.parse(request.text("sort")))
                .flatMap(tokens -> log.record(Entry.success("token.export", Attribution.to(caller))
                                .with(Map.of("format", format.extension(), "tokens", tokens.size())))
                        .thenReturn(format.of(
                                "tokens",
                                TokenRow.COLUMNS,
                                Download.pages(tokens).map(this::rows))));
    }

    List<TokenRow> rows(List<Token> tokens) {
        return tokens.stream().map(this::row).toList();
    }

    TokenRow row(Token token) {
        return row(token, ledger.provenance(token.id()));
    }

    TokenRow row(Token token, Provenance known) {
        Duration lifetime = token.lifetime();
        return new TokenRow(
                token.id(),
                token.name(),
                token.type(),
                token.policies(),
                inventory.roleNames(token.roleIds()),
                token.global(),
                token.region(),
                lifetime == null ? "never" : Durations.compact(lifetime),
                token.createdAt(),
                token.expiresAt(),
                known.creator(),
                known.owner(),
                known.note());
    }
}
