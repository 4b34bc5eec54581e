package dev.nomadacl.change.plan;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.nomadacl.change.Limits;
import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.text.Ids;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Plans that have been previewed and wait for a click. What is started is what was shown. */
@Component
public final class Drafts {
    private static final int MOST_TASKS = 4 * Limits.TOKENS_PER_BATCH;

    private record Draft(Plan plan, String authorAccessor) {
        int weight() {
            return 10 + plan.tasks().size() + plan.leftOut().size();
        }
    }

    private final Cache<String, Draft> drafts =
            Caffeine.newBuilder().expireAfterWrite(Duration.ofMinutes(30)).build();

    private final Inventory inventory;

    Drafts(Inventory inventory) {
        this.inventory = inventory;
    }

    public Preview keep(Plan plan, Caller author) {
        String id = Ids.next();
        add(id, new Draft(plan, author.token().id()));
        return new Preview(id, plan, inventory);
    }

    public Optional<Plan> find(String id, Caller caller) {
        return Optional.ofNullable(drafts.getIfPresent(id))
                .filter(draft -> draft.authorAccessor().equals(caller.token().id()))
                .map(Draft::plan);
    }

    public void discard(String id) {
        drafts.invalidate(id);
    }

    /** The oldest make room. Given a size limit, Caffeine would turn the newest away, as nobody has asked for it yet. */
    private synchronized void add(String id, Draft draft) {
        long weight = draft.weight();
        for (Map.Entry<String, Draft> kept : drafts.policy()
                .expireAfterWrite()
                .orElseThrow()
                .youngest(Integer.MAX_VALUE)
                .entrySet()) {
            weight += kept.getValue().weight();
            if (weight > MOST_TASKS) {
                drafts.invalidate(kept.getKey());
            }
        }
        drafts.put(id, draft);
    }
}
