package dev.nomadacl.change.plan;

import dev.nomadacl.change.Guards;
import dev.nomadacl.change.Sender;
import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.nomad.Token;
import dev.nomadacl.nomad.TokenSpec;
import dev.nomadacl.text.Uuids;
import dev.nomadacl.text.Words;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Plans revocations. */
@Component
public final class RevokePlanner {
    private static final Task ALREADY_GONE =
            Task.create(new TokenSpec("", false, List.of(), List.of(), null, null), null, null);

    private final Planning planning;
    private final Inventory inventory;
    private final Federation federation;
    private final Guards guards;

    RevokePlanner(Planning planning, Inventory inventory, Federation federation, Guards guards) {
        this.federation = federation;
        this.planning = planning;
        this.inventory = inventory;
        this.guards = guards;
    }

    public Mono<Plan> plan(List<String> accessors, Sender sender) {
        return planning.plan(sender.by(), () -> {
            // Calling an unknown token "already gone" could leave it alive in a stale region.
            Optional<String> unseen = federation
                    .staleness()
                    .map(stale -> stale + " No other has this token, so it is gone or it is there.");
            return Selection.of(accessors, "revoke", inventory, planning)
                    .map(selection ->
                            draft(unseen.map(selection::withoutTheGone).orElse(selection), Map.of(), sender));
        });
    }

    /**
     * For tokens that the console knows of, so that one which is missing is gone.
     *
     * @param keeps for some of them, the other half of a rotation: they are revoked only while that is valid
     */
    public Mono<Plan> planKnown(List<String> accessors, Map<String, String> keeps, Sender sender) {
        return planning.plan(
                sender.by(), () -> Mono.just(draft(Selection.ofKnown(accessors, inventory), keeps, sender)));
    }

    /** Why a token must stay because the one that was to take its place is no longer valid, or null. */
    public static @Nullable String whyStillNeeded(@Nullable String keeps, Inventory inventory) {
        Token other = keeps == null ? null : inventory.token(keeps);
        return keeps != null && (other == null || other.expiredAt(Instant.now()))
                ? "It is kept, because the other token of its rotation is gone or has expired."
                : null;
    }

    private Plan draft(Selection selection, Map<String, String> keeps, Sender sender) {
        selection
                .without(token -> guards.whyNotRevoke(token.id(), sender.accessor()))
                .without(token -> whyStillNeeded(keeps.get(token.id()), inventory));
        List<Task> tasks = new ArrayList<>();
        for (Token token : selection.tokens()) {
            TokenSpec shown = TokenSpec.of(token).named(Uuids.mask(token.name()));
            tasks.add(new Task(shown, null, null, token.id(), null, keeps.get(token.id())));
        }
        tasks.addAll(Collections.nCopies(selection.gone(), ALREADY_GONE));
        List<String> warnings = selection.gone() == 0
                ? List.of()
                : List.of("Already gone, which counts as done: " + Words.count(selection.gone(), "token") + ".");
        return Plan.of(Action.REVOKE, tasks, selection.leftOut(), warnings);
    }
}
