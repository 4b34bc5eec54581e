package dev.nomadacl.change.plan;

import dev.nomadacl.change.Fault;
import dev.nomadacl.change.Refused;
import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.nomad.Token;
import dev.nomadacl.text.Uuids;
import dev.nomadacl.text.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Sorts the tokens that someone named into those that a plan acts on and those that it leaves out. */
final class Selection {
    private final List<Token> tokens = new ArrayList<>();
    private final List<LeftOut> leftOut = new ArrayList<>();
    private int gone;

    /** A secret in place of an accessor is refused: calling it "already gone" would leave a leaked token alive. */
    static Mono<Selection> of(List<String> typed, String field, Inventory inventory, Planning planning) {
        Planning.checkSize(typed.size());
        List<String> ids =
                typed.stream().map(id -> id.strip().toLowerCase(Locale.ROOT)).toList();
        return planning.secretsAmong(ids.stream().filter(Uuids::isUuid))
                .publishOn(Schedulers.boundedElastic())
                .map(secrets -> {
                    refuseNonAccessors(ids, field, secrets);
                    return ofKnown(ids, inventory);
                });
    }

    static Selection ofKnown(List<String> accessors, Inventory inventory) {
        Selection selection = new Selection();
        accessors.stream().distinct().forEach(id -> selection.add(inventory.token(id)));
        return selection;
    }

    private static void refuseNonAccessors(List<String> ids, String field, Map<String, Token> secrets) {
        List<Fault> faults = new ArrayList<>();
        for (int i = 0; i < ids.size(); i++) {
            Token owner = secrets.get(ids.get(i));
            if (owner != null) {
                faults.add(new Fault(
                        i + 1,
                        field,
                        "This is a secret, not an accessor. Its token is " + Words.quote(owner.name())
                                + ", whose accessor starts with " + owner.id().substring(0, 8) + "."));
            } else if (!Uuids.isUuid(ids.get(i))) {
                faults.add(new Fault(i + 1, field, "This is not an accessor, which is a UUID."));
            }
        }
        if (!faults.isEmpty()) {
            throw Refused.invalid(faults);
        }
    }

    private void add(@Nullable Token token) {
        if (token == null) {
            gone++;
        } else {
            tokens.add(token);
        }
    }

    /** Leaves out each token for which there is a reason to. */
    Selection without(Function<Token, @Nullable String> reason) {
        tokens.removeIf(token -> {
            String why = reason.apply(token);
            return why != null && leftOut.add(new LeftOut(token.id(), token.name(), why));
        });
        return this;
    }

    Selection withoutTheGone() {
        return withoutTheGone("There is no such token.");
    }

    Selection withoutTheGone(String reason) {
        leftOut.addAll(Collections.nCopies(gone, new LeftOut(null, "", reason)));
        gone = 0;
        return this;
    }

    List<Token> tokens() {
        return tokens;
    }

    List<LeftOut> leftOut() {
        return leftOut;
    }

    int gone() {
        return gone;
    }
}
