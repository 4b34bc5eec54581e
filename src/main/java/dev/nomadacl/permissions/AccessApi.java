package dev.nomadacl.permissions;

import dev.nomadacl.access.Decision;
import dev.nomadacl.access.Permission;
import dev.nomadacl.audit.AuditNotes;
import dev.nomadacl.grants.Questions;
import dev.nomadacl.grants.Rulebooks;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.web.Form;
import java.util.List;
import java.util.Map;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

@RestController
@RequestMapping("/api/v1")
class AccessApi {
    private static final int DEFAULT_LIMIT = 100;
    private static final int MOST_TOKENS = 10_000;

    record Matrix(boolean management, List<Permission> items, List<String> caveats) {
        static Matrix of(Principal principal) {
            return new Matrix(
                    principal.access().isManagement(), principal.access().matrix(), principal.caveats());
        }
    }

    private final Rulebooks rulebooks;
    private final Principals principals;
    private final WhoCan whoCan;
    private final AuditNotes notes;

    AccessApi(Rulebooks rulebooks, Principals principals, WhoCan whoCan, AuditNotes notes) {
        this.rulebooks = rulebooks;
        this.principals = principals;
        this.whoCan = whoCan;
        this.notes = notes;
    }

    @GetMapping(Principals.ROUTE)
    Mono<Matrix> matrix(@AuthenticationPrincipal Caller caller, @PathVariable String kind, @PathVariable String id) {
        return rulebooks.readFresh(caller, book -> Matrix.of(principals.find(book, kind, id, caller)));
    }

    @GetMapping(Principals.ROUTE + "/check")
    Mono<Decision> check(
            @AuthenticationPrincipal Caller caller,
            @PathVariable String kind,
            @PathVariable String id,
            ServerWebExchange exchange) {
        return rulebooks.readFresh(
                caller,
                book -> principals
                        .find(book, kind, id, caller)
                        .decide(Questions.from(Form.query(exchange), book.vocabulary())));
    }

    @GetMapping("/access/matrix")
    Mono<Matrix> ofGrants(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange) {
        notes.listed(caller, "access");
        return rulebooks.readFresh(
                caller,
                book -> Matrix.of(principals.imagine(book, Form.query(exchange).only("policy", "role", "management"))));
    }

    @GetMapping("/access/who")
    Mono<Answer> who(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange) {
        Form request = Form.query(exchange);
        int limit = request.limit(DEFAULT_LIMIT, MOST_TOKENS);
        notes.listed(caller, "access");
        return rulebooks.readFresh(
                caller, book -> whoCan.answer(book, Questions.from(request, book.vocabulary()), limit));
    }

    /** What a question may ask for on this cluster, by scope. */
    @GetMapping("/access/capabilities")
    Mono<Map<String, List<String>>> capabilities() {
        return rulebooks.read(book -> QuestionForm.choices(book.vocabulary()));
    }
}
