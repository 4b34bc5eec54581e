package dev.nomadacl.token;

import static java.util.Objects.requireNonNull;

import dev.nomadacl.audit.AuditNotes;
import dev.nomadacl.audit.Target;
import dev.nomadacl.change.Fault;
import dev.nomadacl.change.Limits;
import dev.nomadacl.change.Refused;
import dev.nomadacl.change.Sender;
import dev.nomadacl.change.ledger.Ledger;
import dev.nomadacl.change.plan.CopyPlanner;
import dev.nomadacl.change.plan.Drafts;
import dev.nomadacl.change.plan.EditPlanner;
import dev.nomadacl.change.plan.Plan;
import dev.nomadacl.change.plan.RevokePlanner;
import dev.nomadacl.change.plan.TokenEdit;
import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.nomad.Feature;
import dev.nomadacl.nomad.Token;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.text.Words;
import dev.nomadacl.web.BadInput;
import dev.nomadacl.web.Form;
import dev.nomadacl.web.Format;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Revoke, rotate, edit or clone a selection. The page previews; the batch feature starts what was previewed. */
@Controller
@RequestMapping("/tokens/bulk")
class BulkPage {
    private static final Set<String> ACTIONS = Set.of("revoke", "rotate", "edit", "clone");
    private static final Format FORMAT = new Format();

    private final Tokens tokens;
    private final Inventory inventory;
    private final Ledger ledger;
    private final RevokePlanner revocations;
    private final CopyPlanner copies;
    private final EditPlanner edits;
    private final Drafts drafts;
    private final AuditNotes notes;

    BulkPage(
            Tokens tokens,
            Inventory inventory,
            Ledger ledger,
            RevokePlanner revocations,
            CopyPlanner copies,
            EditPlanner edits,
            Drafts drafts,
            AuditNotes notes) {
        this.tokens = tokens;
        this.inventory = inventory;
        this.ledger = ledger;
        this.revocations = revocations;
        this.copies = copies;
        this.edits = edits;
        this.drafts = drafts;
        this.notes = notes;
    }

    @GetMapping
    String form(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange, Model model) {
        Form request = Form.query(exchange);
        List<String> accessors = request.ticked("all") ? List.of() : request.all("accessor");
        Token single = accessors.size() == 1 ? inventory.token(accessors.get(0)) : null;
        model.addAttribute("action", action(request))
                .addAttribute("all", request.ticked("all"))
                .addAttribute("q", request.raw("q"))
                .addAttribute("accessors", accessors)
                .addAttribute("policies", inventory.policies())
                .addAttribute("roles", inventory.roles())
                .addAttribute("rolesLacking", inventory.cluster().lacks(Feature.ROLES));
        if (single != null) {
            notes.viewed(caller, Target.of(single, single.region()));
            model.addAttribute("single", tokens.row(single))
                    .addAttribute("version", ledger.provenance(single.id()).versionOf(single))
                    .addAttribute("missingPolicies", inventory.missingPolicies(single.policies()))
                    .addAttribute("whyNotEdit", edits.whyNotEdit(single));
        }
        return "token/bulk";
    }

    @PostMapping
    Mono<String> preview(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange, Model model) {
        return Form.posted(exchange)
                .flatMap(form -> selection(form, model).flatMap(accessors -> plan(form, accessors, caller)))
                .map(plan -> drafts.keep(plan, caller))
                .doOnNext(preview -> model.addAttribute("preview", preview))
                .thenReturn("preview :: preview");
    }

    /** "All that match" is fixed here, and a token that matches later is not touched. */
    private Mono<List<String>> selection(Form form, Model model) {
        Mono<List<String>> chosen = form.ticked("all")
                ? tokens.allMatching(form.raw("q"), TokenOrder.parse("name"))
                        .map(found -> found.stream().map(Token::id).toList())
                        .filter(found -> !found.isEmpty())
                        .switchIfEmpty(
                                Mono.error(
                                        () -> Refused.invalid(
                                                null,
                                                "No token matches this search. Any that did have since been revoked, rotated or changed.")))
                : Mono.just(form.all("accessor"));
        Predicate<Token> kept = keepList(form.raw("except"));
        return chosen.map(accessors -> {
                    List<String> rest = accessors.stream()
                            .filter(id -> Optional.ofNullable(inventory.token(id))
                                    .filter(kept)
                                    .isEmpty())
                            .toList();
                    model.addAttribute(
                            "excepted", form.raw("except").isBlank() ? null : accessors.size() - rest.size());
                    return rest;
                })
                .filter(accessors -> !accessors.isEmpty())
                .switchIfEmpty(Mono.error(() -> Refused.invalid(
                        null,
                        form.raw("except").isBlank()
                                ? "No tokens are selected."
                                : "Your exceptions cover every token of this search.")));
    }

    /** A line that matches no token is refused: it is probably a misspelling of one that would then be lost. */
    private Predicate<Token> keepList(String typed) {
        if (typed.isBlank()) {
            return token -> false;
        }
        if (typed.lines().count() > Limits.TOKENS_PER_BATCH) {
            throw Refused.tooLarge(
                    "The exceptions can be " + Words.count(Limits.TOKENS_PER_BATCH, "line") + " long at most.");
        }
        List<String> lines = typed.lines().map(Words::trim).toList();
        Set<String> known = inventory.tokens().flatMap(BulkPage::spellings).collect(Collectors.toSet());
        List<Fault> faults = IntStream.range(0, lines.size())
                .filter(i ->
                        !lines.get(i).isEmpty() && !known.contains(lines.get(i).toLowerCase(Locale.ROOT)))
                .mapToObj(i -> new Fault(
                        i + 1, "except", "No token has the name or accessor " + Words.quote(lines.get(i)) + "."))
                .toList();
        if (!faults.isEmpty()) {
            throw Refused.invalid(faults);
        }
        Set<String> keep = lines.stream()
                .filter(line -> !line.isEmpty())
                .map(line -> line.toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet());
        return token -> spellings(token).anyMatch(keep::contains);
    }

    /** The short accessor is the one that the list shows. If two tokens share it, both are spared. */
    private static Stream<String> spellings(Token token) {
        return Stream.of(
                token.id(), FORMAT.shortId(token.id()), Words.trim(token.name()).toLowerCase(Locale.ROOT));
    }

    private Mono<Plan> plan(Form form, List<String> accessors, Caller caller) {
        return switch (action(form)) {
            case "revoke" -> revocations.plan(accessors, Sender.of(caller));
            case "rotate" -> copies.rotate(accessors, form.text("overlap"), form.ticked("global"), caller);
            case "clone" -> copies.clone(accessors, form.text("name"), caller);
            default ->
                form.has("version")
                        ? edits.plan(accessors, editOfOne(form), form.text("version"), Sender.of(caller))
                        : edits.plan(accessors, editOfMany(form), null, Sender.of(caller));
        };
    }

    /** The form shows every field, so what it sends is the whole new state. A disabled part sends nothing. */
    private static TokenEdit editOfOne(Form form) {
        boolean editable = form.has("name");
        return new TokenEdit(
                edited(form, "name", "oldName"),
                false,
                TokenEdit.Grants.replacedBy(editable ? form.all("policies") : null),
                TokenEdit.Grants.replacedBy(editable ? form.all("roles") : null),
                edited(form, "owner", "oldOwner"),
                edited(form, "note", "oldNote"));
    }

    /** Null if the box is missing or was left alone. */
    private static @Nullable String edited(Form form, String field, String oldField) {
        String text = form.line(field, form.raw(oldField));
        return form.has(field) && !text.equals(form.raw(oldField)) ? text : null;
    }

    private static TokenEdit editOfMany(Form form) {
        UnaryOperator<@Nullable String> given =
                field -> form.text(requireNonNull(field)).isEmpty() ? null : form.text(field);
        return new TokenEdit(
                given.apply("name"),
                true,
                new TokenEdit.Grants(null, form.all("addPolicies"), form.all("removePolicies")),
                new TokenEdit.Grants(null, form.all("addRoles"), form.all("removeRoles")),
                given.apply("owner"),
                given.apply("note"));
    }

    private static String action(Form form) {
        if (!ACTIONS.contains(form.text("do"))) {
            throw new BadInput("do", "The action is revoke, rotate, edit or clone.");
        }
        return form.text("do");
    }
}
