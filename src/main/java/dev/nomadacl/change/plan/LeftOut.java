package dev.nomadacl.change.plan;

import dev.nomadacl.text.Uuids;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A token that was asked for and is not in the plan. */
public record LeftOut(@Nullable String accessorId, String name, String reason) {
    static final String EXISTS = "It exists, with the same name and grants.";
    static final String UNCHANGED = "It is already like that.";

    private static final int EXAMPLES = 20;

    /** Those that were left out for one reason. */
    public record Group(String reason, int count, List<LeftOut> examples) {}

    public static List<Group> byReason(List<LeftOut> all) {
        return all.stream()
                .collect(Collectors.groupingBy(LeftOut::reason, LinkedHashMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(each -> new Group(
                        each.getKey(),
                        each.getValue().size(),
                        each.getValue().stream()
                                .filter(one -> one.accessorId != null)
                                .limit(EXAMPLES)
                                .map(LeftOut::masked)
                                .toList()))
                .toList();
    }

    boolean isSatisfied() {
        return reason.equals(EXISTS) || reason.equals(UNCHANGED);
    }

    private LeftOut masked() {
        return new LeftOut(accessorId, Uuids.mask(name), reason);
    }
}
