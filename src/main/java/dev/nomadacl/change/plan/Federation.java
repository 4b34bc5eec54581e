package dev.nomadacl.change.plan;

import dev.nomadacl.audit.Actor;
import dev.nomadacl.audit.Attribution;
import dev.nomadacl.audit.Source;
import dev.nomadacl.change.Refused;
import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.inventory.InventorySync;
import dev.nomadacl.inventory.StaleRegion;
import dev.nomadacl.nomad.NomadIdentity;
import dev.nomadacl.nomad.Secret;
import dev.nomadacl.nomad.Token;
import dev.nomadacl.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** What having several regions means for a plan, and for finding a secret's token. */
@Component
public final class Federation {
    private final Inventory inventory;
    private final InventorySync sync;
    private final NomadIdentity identity;

    Federation(Inventory inventory, InventorySync sync, NomadIdentity identity) {
        this.inventory = inventory;
        this.sync = sync;
        this.identity = identity;
    }

    /** The valid token that has this secret, in any region that is not stale. */
    public Mono<Token> whose(Secret secret) {
        String usual = inventory.regions().usual();
        return Flux.fromIterable(sync.regions())
                .filter(region -> !region.equals(usual) && !sync.isStale(region))
                .startWith(usual)
                .concatMap(region -> identity.validToken(secret, region))
                .next();
    }

    /** A sentence that names the stale regions, if there are any. */
    public Optional<String> staleness() {
        List<String> stale = sync.staleRegions().stream().map(StaleRegion::name).toList();
        return stale.isEmpty() ? Optional.empty() : Optional.of(StaleRegion.sentenceAbout(stale));
    }

    /** A revocation or an edit waits for a stale region. A new token does not, as nobody may be there to collect it. */
    Plan checked(Plan plan, Attribution by) {
        if (sync.regions().size() == 1) {
            return plan;
        }
        Set<String> needed =
                plan.tasks().stream().flatMap(task -> regionsOf(plan, task)).collect(Collectors.toSet());
        checkValidIn(needed, by);
        List<String> stale = needed.stream().filter(sync::isStale).toList();
        if (stale.isEmpty()) {
            return plan;
        }
        if (plan.action().makesTokens()) {
            throw Refused.unavailable(StaleRegion.sentenceAbout(stale) + " Leave its tokens out, or try again later.");
        }
        return plan.warning(StaleRegion.sentenceAbout(stale)
                + " Its tokens stay as they are, and the batch waits, until it is back.");
    }

    private Stream<String> regionsOf(Plan plan, Task task) {
        String accessor = task.subject();
        Stream<String> ofSubject = Stream.ofNullable(accessor == null ? null : inventory.token(accessor))
                .map(inventory::keeperOf);
        return plan.action().makesTokens()
                ? Stream.concat(
                        ofSubject,
                        Stream.of(inventory.regions().keeperOf(task.spec().region())))
                : ofSubject;
    }

    private void checkValidIn(Set<String> needed, Attribution by) {
        Actor actor = by.source() == Source.CONSOLE ? null : by.actor();
        String accessor = actor == null ? null : actor.accessorId();
        Token own = accessor == null ? null : inventory.token(accessor);
        String only = own == null ? null : own.region();
        if (only != null && !Set.of(only).containsAll(needed)) {
            throw Refused.invalid(
                    "region",
                    "Your token is valid only in the region " + Words.quote(only)
                            + ", and this needs another. Sign in with a global management token.");
        }
    }
}
