package dev.nomadacl.change.plan;

import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.nomad.TokenSpec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A plan as a person checks it: every distinct kind of token in it, with the names of each kind. */
public final class Preview {
    private static final int MOST_GROUPS = 100;
    private static final int MOST_NAMES = 12;

    /**
     * Tokens that differ in name only.
     *
     * @param firstNames all of the names, if there are few
     */
    public record Group(
            TokenSpec spec,
            List<String> roles,
            @Nullable String owner,
            int count,
            List<String> firstNames,
            String lastName) {
        public int unlisted() {
            return count - firstNames.size();
        }
    }

    private record Likeness(TokenSpec spec, @Nullable String owner) {}

    private final String draftId;
    private final Plan plan;
    private final List<Group> groups;

    Preview(String draftId, Plan plan, Inventory inventory) {
        this.draftId = draftId;
        this.plan = plan;
        Map<Likeness, List<String>> names = new LinkedHashMap<>();
        for (Task task : plan.tasks()) {
            if (plan.action() != Action.REVOKE || task.subject() != null) {
                names.computeIfAbsent(new Likeness(task.spec().named(""), task.owner()), first -> new ArrayList<>())
                        .add(task.spec().name());
            }
        }
        // Management tokens come first, so that they are never among those not shown.
        this.groups = names.entrySet().stream()
                .sorted(Comparator.comparing(each -> !each.getKey().spec().management()))
                .map(each -> group(each.getKey(), each.getValue(), inventory))
                .toList();
    }

    private static Group group(Likeness like, List<String> names, Inventory inventory) {
        List<String> first = names.size() <= MOST_NAMES ? names : names.subList(0, MOST_NAMES / 2);
        return new Group(
                like.spec(),
                inventory.roleNames(like.spec().roleIds()),
                like.owner(),
                names.size(),
                first,
                names.get(names.size() - 1));
    }

    public String draftId() {
        return draftId;
    }

    public Plan plan() {
        return plan;
    }

    public List<Group> groups() {
        return groups.subList(0, Math.min(groups.size(), MOST_GROUPS));
    }

    public int tokensNotShown() {
        return groups.stream().skip(MOST_GROUPS).mapToInt(Group::count).sum();
    }

    public List<LeftOut.Group> leftOut() {
        return LeftOut.byReason(plan.leftOut());
    }
}
