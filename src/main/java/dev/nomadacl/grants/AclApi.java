package dev.nomadacl.grants;

import dev.nomadacl.change.acl.Proposal;
import dev.nomadacl.nomad.AclObject;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.web.Form;
import dev.nomadacl.web.JsonBody;
import dev.nomadacl.web.Requests;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/**
 * What the APIs of policies, roles, auth methods and binding rules do alike. A write answers with its review if it is
 * a dry run, and otherwise with the new state.
 */
public final class AclApi {
    private static final int NAMED_BY_DEFAULT = 100;
    private static final int MOST_NAMED = 10_000;

    /** @param lacking why this cluster has none, if it cannot */
    public record Listing<T>(
            int total, List<T> items, @Nullable String lacking) {
        public Listing(List<T> items, @Nullable String lacking) {
            this(items.size(), items, lacking);
        }
    }

    private final Kind kind;
    private final BiFunction<AclObject, Rulebook, Object> shown;
    private final Rulebooks rulebooks;
    private final AclChanges changes;

    AclApi(Kind kind, BiFunction<AclObject, Rulebook, Object> shown, Rulebooks rulebooks, AclChanges changes) {
        this.kind = kind;
        this.shown = shown;
        this.rulebooks = rulebooks;
        this.changes = changes;
    }

    public Mono<ResponseEntity<Object>> get(Caller caller, Function<Rulebook, AclObject> find) {
        return rulebooks.readFresh(kind, caller, book -> reply(HttpStatus.OK, find.apply(book), book));
    }

    /** A change that a JSON body describes, along with its {@code reason}. */
    public Mono<ResponseEntity<Object>> write(
            Caller caller, ServerWebExchange exchange, BiFunction<Rulebook, JsonBody, Proposal> draft) {
        return JsonBody.of(exchange)
                .flatMap(json -> answer(
                        caller,
                        exchange,
                        json.textOr("reason", Form.query(exchange)),
                        book -> draft.apply(book, json)));
    }

    /** A change that the path describes. */
    public Mono<ResponseEntity<Object>> change(
            Caller caller, ServerWebExchange exchange, Function<Rulebook, Proposal> draft) {
        return answer(caller, exchange, Form.query(exchange).text("reason"), draft);
    }

    private Mono<ResponseEntity<Object>> answer(
            Caller caller, ServerWebExchange exchange, String reason, Function<Rulebook, Proposal> draft) {
        Form query = Form.query(exchange).only("dryRun", "limit", "reason");
        Mono<Proposal> proposed =
                changes.propose(kind, caller, book -> draft.apply(book).basedOn(Requests.ifMatch(exchange)));
        if (query.flag("dryRun")) {
            int limit = query.limit(NAMED_BY_DEFAULT, MOST_NAMED);
            return proposed.flatMap(proposal -> changes.review(proposal, limit)).map(ResponseEntity::ok);
        }
        return proposed.flatMap(proposal -> make(proposal, reason, caller));
    }

    private Mono<ResponseEntity<Object>> make(Proposal proposal, String reason, Caller caller) {
        HttpStatus status = proposal.before() == null ? HttpStatus.CREATED : HttpStatus.OK;
        return changes.make(proposal, reason, caller)
                .flatMap(made -> rulebooks.read(book -> reply(status, made, book)))
                .defaultIfEmpty(ResponseEntity.noContent().build());
    }

    private ResponseEntity<Object> reply(HttpStatus status, AclObject object, Rulebook book) {
        return ResponseEntity.status(status).eTag(Proposal.versionOf(object)).body(shown.apply(object, book));
    }
}
