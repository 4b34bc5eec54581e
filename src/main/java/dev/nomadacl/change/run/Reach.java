package dev.nomadacl.change.run;

import dev.nomadacl.change.plan.Task;
import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.inventory.InventorySync;
import dev.nomadacl.nomad.Token;
import dev.nomadacl.nomad.TokenSpec;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Which regions an item needs, and whether they answer. Items of a stale region wait while the others go on. */
@Component
final class Reach {
    private final Inventory inventory;
    private final InventorySync sync;

    Reach(Inventory inventory, InventorySync sync) {
        this.inventory = inventory;
        this.sync = sync;
    }

    /** Where the token that is described is made, or is kept. */
    String regionOf(TokenSpec spec) {
        return inventory.regions().keeperOf(spec.region());
    }

    /** @param scope as {@link Batch#scopeOf} gives it */
    String regionOfScope(String scope) {
        return inventory.regions().keeperOf(scope.isEmpty() ? null : scope);
    }

    /** Where the existing token is. It differs from the other only when a local token is reissued as global. */
    String regionOfSubject(Task task) {
        String accessor = task.subject();
        Token subject = accessor == null ? null : inventory.token(accessor);
        return subject == null ? regionOf(task.spec()) : inventory.keeperOf(subject);
    }

    /** A region that the task has to wait for, or null. */
    @Nullable
    String awaitedBy(Task task) {
        String region = regionOf(task.spec());
        if (isStale(region)) {
            return region;
        }
        String other = regionOfSubject(task);
        return isStale(other) ? other : null;
    }

    boolean isRetired(String region) {
        return sync.isRetired(region);
    }

    boolean isStale(String region) {
        return sync.isStale(region);
    }
}
