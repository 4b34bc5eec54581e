package dev.nomadacl.change.plan;

import static java.util.Objects.requireNonNullElse;

import dev.nomadacl.audit.Masking;
import dev.nomadacl.change.Guards;
import dev.nomadacl.change.Refused;
import dev.nomadacl.change.Sender;
import dev.nomadacl.change.ledger.Ledger;
import dev.nomadacl.change.ledger.Provenance;
import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.inventory.InventorySync;
import dev.nomadacl.nomad.Feature;
import dev.nomadacl.nomad.Token;
import dev.nomadacl.nomad.TokenSpec;
import dev.nomadacl.text.Uuids;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Plans edits of name, grants, owner and note. Type, scope and expiry are never touched. */
@Component
public final class EditPlanner {
    public static final String STALE =
            "The token has changed since it was read. Look at it again, then repeat the change.";

    private final Planning planning;
    private final Inventory inventory;
    private final InventorySync sync;
    private final Ledger ledger;
    private final Guards guards;
    private final Masking masking;

    EditPlanner(
            Planning planning, Inventory inventory, InventorySync sync, Ledger ledger, Guards guards, Masking masking) {
        this.sync = sync;
        this.planning = planning;
        this.inventory = inventory;
        this.ledger = ledger;
        this.guards = guards;
        this.masking = masking;
    }

    /** @param version for one token, the version that the edit was written against */
    public Mono<Plan> plan(List<String> accessors, TokenEdit edit, @Nullable String version, Sender sender) {
        return planning.plan(
                sender.by(),
                () -> Selection.of(accessors, "edit", inventory, planning)
                        .map(selection -> draft(selection.withoutTheGone(), edit, version)));
    }

    /** Why this token's name and grants cannot be edited, or null if they can. */
    public @Nullable String whyNotEdit(Token token) {
        if (guards.isManaged(token)) {
            return "Something else manages it, and would not know of the edit.";
        }
        if (isOnlyPartlyKnown(token)) {
            return "Its name and grants are not fully known until its region is back.";
        }
        String lacking = token.expiresAt() == null ? null : inventory.cluster().lacks(Feature.EDIT_EXPIRING);
        return lacking == null ? null : lacking + " Rotate or clone it instead.";
    }

    /** A token of a stale region may be as the database has it, with UUIDs masked, and an edit would write that back. */
    private boolean isOnlyPartlyKnown(Token token) {
        return sync.isStale(inventory.keeperOf(token)) && (token.name() + token.policies()).contains(Uuids.MASK);
    }

    private Plan draft(Selection selection, TokenEdit edit, @Nullable String version) {
        Fields fields = new Fields(inventory, masking);
        checkGrants(selection.tokens(), edit, fields);
        String owner = fields.text("owner", requireNonNullElse(edit.owner(), ""));
        String note = fields.text("note", requireNonNullElse(edit.note(), ""));
        fields.refuseIfFaulty(List.of());
        List<Task> tasks = new ArrayList<>();
        selection.without(token -> {
            Provenance known = ledger.provenance(token.id());
            if (version != null && !version.equals(known.versionOf(token))) {
                throw Refused.conflict(STALE);
            }
            Task task = new Task(
                    edited(token, edit, fields, tasks.size() + 1),
                    edit.owner() == null ? known.owner() : owner,
                    edit.note() == null ? known.note() : note,
                    token.id(),
                    known.versionOf(token),
                    null);
            String why = whyNot(token, known, task);
            if (why == null) {
                tasks.add(task);
            }
            return why;
        });
        fields.refuseIfFaulty(List.of());
        return Plan.of(Action.EDIT, tasks, selection.leftOut(), List.of());
    }

    /** A token may keep a policy that does not exist, but not gain one. A name to remove must mean something too. */
    private static void checkGrants(List<Token> tokens, TokenEdit edit, Fields fields) {
        fields.policies(edit.policies().wanted().stream()
                .filter(name ->
                        !tokens.stream().allMatch(token -> token.policies().contains(name)))
                .toList());
        Set<String> held =
                tokens.stream().flatMap(token -> token.policies().stream()).collect(Collectors.toSet());
        fields.policies(edit.policies().remove().stream()
                .filter(name -> !held.contains(name))
                .toList());
        fields.roleIds(edit.roles().wanted());
        fields.roleIds(edit.roles().remove());
    }

    private TokenSpec edited(Token token, TokenEdit edit, Fields fields, int number) {
        String name = edit.name();
        if (name == null || name.equals(token.name())) {
            name = token.name();
        } else if (edit.namePattern()) {
            name = fields.renamed(name, token.name(), number);
        } else {
            fields.requiredName(name);
        }
        List<String> roleIds = fields.roleIds(edit.roles().applyTo(inventory.roleNames(token.roleIds())));
        return TokenSpec.of(token).named(name).granting(edit.policies().applyTo(token.policies()), roleIds);
    }

    private @Nullable String whyNot(Token token, Provenance known, Task task) {
        TokenSpec spec = task.spec();
        if (!isOnlyPartlyKnown(token)
                && spec.equals(
                        TokenSpec.of(token).granting(token.policies(), inventory.liveRoleIds(token.roleIds())))) {
            return known.annotated(task.owner(), task.note()).equals(known) ? LeftOut.UNCHANGED : null;
        }
        String why = whyNotEdit(token);
        return why != null
                ? why
                : Fields.whyNotGrants(
                        spec.management(),
                        !spec.policies().isEmpty() || !spec.roleIds().isEmpty());
    }
}
