package dev.nomadacl.change.plan;

import static java.util.Objects.requireNonNull;

import dev.nomadacl.audit.Attribution;
import dev.nomadacl.audit.Masking;
import dev.nomadacl.change.Guards;
import dev.nomadacl.change.Refused;
import dev.nomadacl.change.ledger.Ledger;
import dev.nomadacl.change.ledger.Provenance;
import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.nomad.Feature;
import dev.nomadacl.nomad.Token;
import dev.nomadacl.nomad.TokenSpec;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.text.Durations;
import dev.nomadacl.text.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Plans tokens that have the name, grants, scope and lifetime of existing ones: replacements and clones. */
@Component
public final class CopyPlanner {
    private final Planning planning;
    private final Inventory inventory;
    private final Ledger ledger;
    private final Guards guards;
    private final Masking masking;

    CopyPlanner(Planning planning, Inventory inventory, Ledger ledger, Guards guards, Masking masking) {
        this.planning = planning;
        this.inventory = inventory;
        this.ledger = ledger;
        this.guards = guards;
        this.masking = masking;
    }

    /** @param global whether the replacements are global even where the originals are not */
    public Mono<Plan> rotate(List<String> accessors, String typedOverlap, boolean global, Caller caller) {
        return plan(accessors, "rotate", caller, selection -> {
            Duration overlap = overlap(typedOverlap);
            Instant now = Instant.now();
            selection
                    .without(token ->
                            guards.whyNotRevoke(token.id(), caller.token().id()))
                    .without(token -> token.expiredAt(now) ? "It has expired." : null)
                    .without(this::whyNotCopy);
            List<Task> tasks = selection.tokens().stream()
                    .map(token -> replacement(token, global))
                    .toList();
            List<String> warnings = new ArrayList<>(alreadyReplaced(selection.tokens(), now));
            warnings.addAll(CreatePlanner.ownExpiry(caller));
            return new Plan(Action.ROTATE, tasks, selection.leftOut(), warnings, overlap, null, false);
        });
    }

    /** @param pattern the new name, in which {@code {name}} is the old one; empty to keep it */
    public Mono<Plan> clone(List<String> accessors, String pattern, Caller caller) {
        return plan(accessors, "clone", caller, selection -> {
            selection.without(this::whyNotCopy);
            Fields fields = new Fields(inventory, masking);
            List<Task> tasks = new ArrayList<>();
            for (Token token : selection.tokens()) {
                String name =
                        pattern.isEmpty() ? token.name() : fields.renamed(pattern, token.name(), tasks.size() + 1);
                Provenance known = ledger.provenance(token.id());
                tasks.add(Task.create(copy(token).named(name), known.owner(), known.note()));
            }
            fields.refuseIfFaulty(List.of());
            return Plan.of(Action.CREATE, tasks, selection.leftOut(), CreatePlanner.warningsFor(tasks, caller));
        });
    }

    private Mono<Plan> plan(List<String> accessors, String field, Caller caller, Function<Selection, Plan> draft) {
        return planning.plan(
                Attribution.to(caller),
                () -> Selection.of(accessors, field, inventory, planning)
                        .map(selection -> draft.apply(selection.withoutTheGone())));
    }

    private Duration overlap(String typed) {
        if (typed.isBlank()) {
            throw Refused.invalid(
                    "overlap",
                    "Choose an overlap: 0s revokes each old token as soon as its replacement exists, "
                            + "and one such as 1h starts when the new secrets are downloaded.");
        }
        Fields fields = new Fields(inventory, masking);
        Duration overlap = fields.duration("overlap", typed);
        fields.refuseIfFaulty(List.of());
        // Rounded down to 0s, it would revoke the old tokens before anyone has the new secrets.
        return requireNonNull(overlap).isZero() && !Durations.parse(typed).isZero() ? Duration.ofSeconds(1) : overlap;
    }

    /** During an overlap the old tokens still match their batch and their name, and are easily rotated again. */
    private List<String> alreadyReplaced(List<Token> tokens, Instant now) {
        Set<String> ids = tokens.stream().map(Token::id).collect(Collectors.toCollection(HashSet::new));
        long replaced = inventory
                .tokens()
                .filter(token -> !token.expiredAt(now))
                .map(token -> ledger.provenance(token.id()).replaces())
                .filter(ids::contains)
                .distinct()
                .count();
        return replaced == 0
                ? List.of()
                : List.of(
                        "An earlier rotation has already replaced " + Words.count(replaced, "token")
                                + " of these, and this one would do so again. To end an overlap early, revoke the old tokens instead.");
    }

    private Task replacement(Token token, boolean global) {
        Provenance known = ledger.provenance(token.id());
        TokenSpec spec = global ? copy(token).asGlobal() : copy(token);
        return new Task(spec, known.owner(), known.note(), token.id(), known.versionOf(token), null);
    }

    /** Nomad refuses a link to a deleted role, which grants nothing anyway. */
    private TokenSpec copy(Token token) {
        return TokenSpec.of(token).granting(token.policies(), inventory.liveRoleIds(token.roleIds()));
    }

    private @Nullable String whyNotCopy(Token token) {
        if (guards.isManaged(token)) {
            return "Something else manages it, and a copy would outlive its lease.";
        }
        TokenSpec spec = copy(token);
        if (!spec.management() && spec.policies().isEmpty() && spec.roleIds().isEmpty()) {
            return "All its roles have been deleted, so it grants nothing.";
        }
        Duration lifetime = spec.lifetime();
        if (lifetime != null) {
            return Fields.whyNotLifetime(inventory.cluster(), lifetime);
        }
        return spec.roleIds().isEmpty() ? null : inventory.cluster().lacks(Feature.ROLES);
    }
}
