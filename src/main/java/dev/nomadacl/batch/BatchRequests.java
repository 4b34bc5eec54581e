package dev.nomadacl.batch;

import dev.nomadacl.batch.file.TokenFile;
import dev.nomadacl.batch.file.TokenSheet;
import dev.nomadacl.change.Sender;
import dev.nomadacl.change.plan.CopyPlanner;
import dev.nomadacl.change.plan.CreatePlanner;
import dev.nomadacl.change.plan.EditPlanner;
import dev.nomadacl.change.plan.NewTokens;
import dev.nomadacl.change.plan.Plan;
import dev.nomadacl.change.plan.RevokePlanner;
import dev.nomadacl.change.plan.TokenEdit;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.web.BadInput;
import dev.nomadacl.web.Form;
import dev.nomadacl.web.JsonBody;
import java.util.List;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Reads the body of {@code POST /batches}: a JSON object that names one action, or a file of tokens to create. */
@Component
final class BatchRequests {
    private static final List<String> ACTIONS = List.of("create", "revoke", "rotate", "edit", "clone");

    record Planned(Plan plan, String reason) {}

    private final CreatePlanner creations;
    private final RevokePlanner revocations;
    private final CopyPlanner copies;
    private final EditPlanner edits;

    BatchRequests(CreatePlanner creations, RevokePlanner revocations, CopyPlanner copies, EditPlanner edits) {
        this.creations = creations;
        this.revocations = revocations;
        this.copies = copies;
        this.edits = edits;
    }

    /** A file has no room for options, so the query can give them. */
    Mono<Planned> plan(byte[] body, Form query, Caller caller) {
        return Mono.defer(() -> {
                    JsonBody json = JsonBody.tryParse(body)
                            .filter(BatchRequests::isEnvelope)
                            .orElse(null);
                    if (json == null) {
                        return create(TokenFile.read(body), query.flag("skipExisting"), caller)
                                .map(plan -> new Planned(plan, query.text("reason")));
                    }
                    String reason = json.textOr("reason", query);
                    return plan(json, query, caller).map(plan -> new Planned(plan, reason));
                })
                .subscribeOn(Schedulers.boundedElastic());
    }

    /** One JSON object can also be a file: a page of the token list, or JSON Lines with a single row. */
    private static boolean isEnvelope(JsonBody json) {
        return ACTIONS.stream().anyMatch(json::has) || !(json.has("items") || json.has("name"));
    }

    private Mono<Plan> plan(JsonBody json, Form query, Caller caller) {
        List<String> named = ACTIONS.stream().filter(json::has).toList();
        if (named.size() != 1) {
            throw new BadInput("body", "The body needs exactly one of: " + String.join(", ", ACTIONS) + ".");
        }
        String action = named.get(0);
        if (action.equals("create")) {
            json.only(action, "reason", "skipExisting");
            return create(
                    TokenFile.fromJson(json.node(action)),
                    json.flag("skipExisting") || query.flag("skipExisting"),
                    caller);
        }
        List<String> accessors = json.list(action);
        if (accessors.isEmpty()) {
            throw new BadInput(action, "Give at least one accessor.");
        }
        return switch (action) {
            case "revoke" -> revocations.plan(json.only(action, "reason").list(action), Sender.of(caller));
            case "rotate" ->
                copies.rotate(
                        accessors,
                        json.only(action, "reason", "overlap", "global").text("overlap"),
                        json.flag("global"),
                        caller);
            case "clone" ->
                copies.clone(accessors, json.only(action, "reason", "name").text("name"), caller);
            default -> edits.plan(accessors, edit(json), null, Sender.of(caller));
        };
    }

    private Mono<Plan> create(TokenSheet sheet, boolean skipExisting, Caller caller) {
        return creations.plan(
                new NewTokens(
                        sheet.rows(), sheet.faults(), sheet.warnings(), sheet.literalNames(), false, skipExisting),
                caller);
    }

    private static TokenEdit edit(JsonBody json) {
        json.only(
                "edit",
                "reason",
                "name",
                "policies",
                "addPolicies",
                "removePolicies",
                "roles",
                "addRoles",
                "removeRoles",
                "owner",
                "note");
        return new TokenEdit(
                json.optionalText("name"),
                true,
                new TokenEdit.Grants(
                        json.optionalList("policies"), json.list("addPolicies"), json.list("removePolicies")),
                new TokenEdit.Grants(json.optionalList("roles"), json.list("addRoles"), json.list("removeRoles")),
                json.optionalText("owner"),
                json.optionalText("note"));
    }
}
