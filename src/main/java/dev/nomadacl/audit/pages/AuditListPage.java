package dev.nomadacl.audit.pages;

import dev.nomadacl.audit.AuditNotes;
import dev.nomadacl.audit.AuditSearch;
import dev.nomadacl.audit.EventFilter;
import dev.nomadacl.audit.Found;
import dev.nomadacl.audit.Masking;
import dev.nomadacl.audit.Outcome;
import dev.nomadacl.audit.Source;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.text.Durations;
import dev.nomadacl.text.Uuids;
import dev.nomadacl.web.BadInput;
import dev.nomadacl.web.Form;
import dev.nomadacl.web.Query;
import dev.nomadacl.web.Requests;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

@Controller
@RequestMapping("/audit")
class AuditListPage {
    private static final int PAGE_SIZE = 50;
    private static final Map<String, List<String>> CHOICES = Map.of(
            "action",
                    List.of(
                            "token",
                            "token.create",
                            "token.update",
                            "token.revoke",
                            "token.expire",
                            "batch",
                            "batch.secrets",
                            "policy",
                            "role",
                            "auth-method",
                            "binding-rule",
                            "session",
                            "request.refuse",
                            "nomad.error",
                            "inventory",
                            "audit"),
            "outcome", Arrays.stream(Outcome.values()).map(Outcome::label).toList(),
            "source", Arrays.stream(Source.values()).map(Source::label).toList(),
            "time", List.of("<1h", "<24h", "<7d", "<30d"));

    record Choice(String label, String url, boolean chosen) {}

    private final AuditSearch search;
    private final Masking masking;
    private final AuditNotes notes;

    AuditListPage(AuditSearch search, Masking masking, AuditNotes notes) {
        this.search = search;
        this.masking = masking;
        this.notes = notes;
    }

    @GetMapping
    Mono<String> list(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange, Model model) {
        AuditList.Place place = place(Form.query(exchange));
        notes.listed(caller, "audit");
        return Mono.defer(() -> find(place))
                .onErrorResume(
                        BadInput.class,
                        bad -> Mono.just(
                                new AuditList(masked(place), new Query(List.of()), Found.NOTHING, bad.getMessage())))
                .map(list -> {
                    // An opened batch is fetched from here too, and leaves the address as it is.
                    if ("results".equals(exchange.getRequest().getHeaders().getFirst("HX-Target"))) {
                        Requests.showUrl(exchange, list.place().url());
                    }
                    model.addAttribute("list", list);
                    return "audit/list";
                });
    }

    /** The live tail asks this, and fetches the list only when the log has grown. */
    @GetMapping("/news")
    Mono<ResponseEntity<Void>> news(ServerWebExchange exchange) {
        String seen = Form.query(exchange).text("seen");
        return search.newest()
                .map(newest -> seen.equals(newest.toString())
                        ? ResponseEntity.noContent().build()
                        : ResponseEntity.noContent()
                                .header("HX-Trigger", "audit-grew")
                                .build());
    }

    @GetMapping("/choices")
    Mono<String> choices(ServerWebExchange exchange, Model model) {
        Form request = Form.query(exchange);
        String key = request.text("key");
        AuditList.Place place = place(request);
        Query query = Query.parse(place.q(), EventFilter.KEYS);
        return (key.equals("actor") ? recentActors() : Mono.just(CHOICES.getOrDefault(key, List.of()))).map(values -> {
            List<Choice> choices = new ArrayList<>();
            choices.add(new Choice("Any", place.searching(query.without(key).toString()), query.value(key) == null));
            values.forEach(value -> choices.add(new Choice(
                    key.equals("time") ? "In the last " + Durations.words(Durations.parse(value.substring(1))) : value,
                    place.searching(query.with(key, value).toString()),
                    value.equals(query.value(key)))));
            model.addAttribute("choices", choices);
            return "parts :: choices";
        });
    }

    /** A batch's many events all have its starter's name, so they are passed over. */
    private Mono<List<String>> recentActors() {
        EventFilter byPeople = EventFilter.parse("-source:outside -source:console -action:token");
        return search.search(new AuditSearch.Request(byPeople, Long.MAX_VALUE, 1_000, true, false))
                .map(found -> found.rows().stream()
                        .flatMap(row -> Stream.ofNullable(row.event().actor()))
                        .flatMap(actor -> Stream.ofNullable(actor.name()))
                        .filter(name -> !name.isEmpty())
                        .distinct()
                        .sorted()
                        .toList());
    }

    private Mono<AuditList> find(AuditList.Place place) {
        boolean folded = Query.parse(place.q(), EventFilter.KEYS).value("batch") == null;
        long before = place.before() == 0 ? Long.MAX_VALUE : place.before();
        return search.search(
                        new AuditSearch.Request(EventFilter.parse(place.q()), before, PAGE_SIZE, place.views(), folded))
                .map(found -> {
                    // A UUID that finds nothing may be a secret, and is kept out of the address bar and of links.
                    AuditList.Place shown = found.total() == 0 ? masked(place) : maskingExclusions(place);
                    return new AuditList(shown, Query.parse(shown.q(), EventFilter.KEYS), found, null);
                });
    }

    /** That a search has results shows nothing about a UUID that it excludes. */
    private AuditList.Place maskingExclusions(AuditList.Place place) {
        Set<String> excluded = Query.parse(place.q(), EventFilter.KEYS).terms().stream()
                .filter(Query.Term::negated)
                .flatMap(term -> Uuids.in(term.value()).stream())
                .collect(Collectors.toSet());
        String q = Uuids.mask(place.q(), id -> !excluded.contains(id) || masking.isKnownId(id));
        return new AuditList.Place(q, place.before(), place.views(), place.live());
    }

    private AuditList.Place masked(AuditList.Place place) {
        return new AuditList.Place(masking.mask(place.q()), place.before(), place.views(), place.live());
    }

    private static AuditList.Place place(Form request) {
        return new AuditList.Place(
                request.raw("q"), request.positive("before", 0), request.ticked("views"), request.ticked("live"));
    }
}
