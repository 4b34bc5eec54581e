package dev.nomadacl.token;

import static java.util.Objects.requireNonNullElse;

import dev.nomadacl.change.Refused;
import dev.nomadacl.change.Sender;
import dev.nomadacl.change.plan.EditPlanner;
import dev.nomadacl.change.plan.Plan;
import dev.nomadacl.change.plan.RevokePlanner;
import dev.nomadacl.change.plan.TokenEdit;
import dev.nomadacl.change.run.Batches;
import dev.nomadacl.change.run.Item;
import dev.nomadacl.nomad.Token;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ResponseStatusException;
import reactor.core.publisher.Mono;

/** Revokes or edits one token, and answers when that is done. Each is a batch of one. */
@Component
final class TokenChanges {
    private final RevokePlanner revocations;
    private final EditPlanner edits;
    private final Batches batches;

    TokenChanges(RevokePlanner revocations, EditPlanner edits, Batches batches) {
        this.revocations = revocations;
        this.edits = edits;
        this.batches = batches;
    }

    Mono<Void> revoke(Token token, String reason, Sender sender) {
        return revocations
                .plan(List.of(token.id()), sender)
                .flatMap(plan -> plan.tasks().isEmpty()
                        ? Mono.error(batches.refuse(
                                plan,
                                sender,
                                faults -> Refused.conflict("This token cannot be revoked here. "
                                        + plan.leftOut().get(0).reason())))
                        : run(plan, reason, sender));
    }

    Mono<Void> edit(Token token, TokenEdit edit, @Nullable String version, String reason, Sender sender) {
        return edits.plan(List.of(token.id()), edit, version, sender).flatMap(plan -> {
            if (!plan.tasks().isEmpty()) {
                return run(plan, reason, sender);
            }
            return plan.isRefused() ? Mono.error(batches.refuse(plan, sender, Refused::invalid)) : Mono.empty();
        });
    }

    private Mono<Void> run(Plan plan, String reason, Sender sender) {
        return batches.runOne(plan, sender, reason).flatMap(item -> {
            String why = requireNonNullElse(item.message(), "The change was stopped before it was sent.");
            if (item.state() == Item.State.SUCCEEDED) {
                return Mono.empty();
            }
            return Mono.error(
                    why.equals(EditPlanner.STALE)
                            ? Refused.conflict(why)
                            : new ResponseStatusException(HttpStatus.BAD_GATEWAY, why));
        });
    }
}
