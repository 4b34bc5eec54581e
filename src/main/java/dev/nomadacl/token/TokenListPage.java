package dev.nomadacl.token;

import dev.nomadacl.audit.AuditNotes;
import dev.nomadacl.audit.Masking;
import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.inventory.InventorySync;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.nomad.Policy;
import dev.nomadacl.nomad.Role;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.text.Durations;
import dev.nomadacl.text.Uuids;
import dev.nomadacl.web.BadInput;
import dev.nomadacl.web.Form;
import dev.nomadacl.web.Query;
import dev.nomadacl.web.Requests;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.util.StringUtils;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

@Controller
@RequestMapping("/tokens")
class TokenListPage {
    private static final int LAST_PAGE = 1_000_000;

    record Choice(String label, String url, boolean chosen) {}

    private final Tokens tokens;
    private final TokenFilter filter;
    private final Inventory inventory;
    private final InventorySync sync;
    private final TokenLines wording;
    private final Masking masking;
    private final AuditNotes notes;

    TokenListPage(
            Tokens tokens,
            TokenFilter filter,
            Inventory inventory,
            InventorySync sync,
            TokenLines wording,
            Masking masking,
            AuditNotes notes) {
        this.sync = sync;
        this.tokens = tokens;
        this.filter = filter;
        this.inventory = inventory;
        this.wording = wording;
        this.masking = masking;
        this.notes = notes;
    }

    @GetMapping
    Mono<String> list(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange, Model model) {
        Form request = Form.query(exchange);
        String q = request.raw("q");
        TokenOrder order = TokenOrder.parse(request.text("sort"));
        int page = Math.min(request.positive("page", 1), LAST_PAGE);
        String root = Requests.url(exchange, "");
        notes.listed(caller, "token");
        return tokens.search(q, order, null, (page - 1) * TokenList.PAGE_SIZE, TokenList.PAGE_SIZE)
                .map(found -> {
                    String shown = withoutSecrets(q);
                    List<TokenLine> lines = found.tokens().stream()
                            .map(token -> wording.of(token, caller, root))
                            .toList();
                    return new TokenList(shown, filter.parse(shown), order, page, found.total(), lines, null);
                })
                .onErrorResume(
                        BadInput.class,
                        bad -> Mono.just(new TokenList(
                                withoutSecrets(q), new Query(List.of()), order, 1, 0, List.of(), bad.getMessage())))
                .map(list -> {
                    Requests.showUrl(exchange, list.url());
                    model.addAttribute("list", list).addAttribute("tokenCount", inventory.count(Kind.TOKEN));
                    return "token/list";
                });
    }

    @GetMapping("/export")
    Mono<ResponseEntity<Flux<byte[]>>> export(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange) {
        return tokens.export(Form.query(exchange), caller);
    }

    /** A filter's menu is fetched when it opens, since a cluster can have hundreds of policies. */
    @GetMapping("/choices")
    String choices(ServerWebExchange exchange, Model model) {
        Form request = Form.query(exchange);
        String key = request.text("key");
        Query query = filter.parse(request.raw("q"));
        TokenOrder order = TokenOrder.parse(request.text("sort"));
        List<Choice> choices = new ArrayList<>();
        choices.add(
                new Choice("Any", TokenList.url(query.without(key).toString(), order, 1), query.value(key) == null));
        values(key)
                .forEach(value -> choices.add(new Choice(
                        label(key, value),
                        TokenList.url(query.with(key, value).toString(), order, 1),
                        value.equals(query.value(key)))));
        model.addAttribute("choices", choices);
        return "parts :: choices";
    }

    /** A UUID that is neither an id nor part of a name may be a secret, and is kept out of the address bar and of links. */
    private String withoutSecrets(String q) {
        return Uuids.mask(
                q,
                uuid -> masking.isKnownId(uuid)
                        || inventory
                                .tokens()
                                .anyMatch(token -> Uuids.in(token.name()).contains(uuid)));
    }

    private List<String> values(String key) {
        return switch (key) {
            case "type" -> List.of("client", "management");
            case "scope" -> List.of("local", "global");
            case "region" -> sync.regions();
            case "policy" -> inventory.policies().stream().map(Policy::name).toList();
            case "role" -> inventory.roles().stream().map(Role::name).toList();
            case "expires" -> List.of("<1h", "<24h", "<7d", "<30d", "never", "expired");
            case "created" -> List.of("<1h", "<24h", "<7d", ">30d", ">90d");
            default -> List.of();
        };
    }

    private static String label(String key, String value) {
        if (Set.of("policy", "role", "region").contains(key)) {
            return value;
        }
        if (value.startsWith(">")) {
            return "More than " + Durations.words(Durations.parse(value.substring(1))) + " ago";
        }
        return value.startsWith("<")
                ? (key.equals("expires") ? "Within " : "In the last ")
                        + Durations.words(Durations.parse(value.substring(1)))
                : StringUtils.capitalize(value);
    }
}
