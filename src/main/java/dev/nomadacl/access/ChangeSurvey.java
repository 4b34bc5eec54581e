package dev.nomadacl.access;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Compares many sets of policies before and after one edit. Only rules that overlap an edited label bear on the result,
 * so sets that agree in those share one comparison. Make one for each request: it is not thread-safe.
 */
public final class ChangeSurvey {
    private static final int MOST_COMPARISONS = 20_000;
    private static final AccessChange NOT_COMPARED = new AccessChange(List.of(), false);

    private record Swap(List<ParsedPolicy> removed, List<ParsedPolicy> added) {}

    private record Rival(Scope scope, Claim claim) {}

    private final Map<Swap, Reach> reaches = new HashMap<>();
    private int comparisons;

    /** As {@link Access#changeTo}. Past 20,000 different comparisons, the answer is empty and incomplete. */
    public AccessChange between(Access before, Access after) {
        if (!plain(before) || !plain(after)) {
            return compare(before, after);
        }
        Swap swap = new Swap(before.notIn(after), after.notIn(before));
        Reach reach = reaches.computeIfAbsent(swap, first -> new Reach(before.vocabulary(), swap));
        Set<Rival> rivals = new HashSet<>();
        for (ParsedPolicy policy : before.inForce()) {
            if (!swap.removed().contains(policy)) {
                rivals.addAll(reach.rivalsIn(policy));
            }
        }
        return reach.results.computeIfAbsent(rivals, first -> compare(before, after));
    }

    private AccessChange compare(Access before, Access after) {
        return ++comparisons > MOST_COMPARISONS ? NOT_COMPARED : before.changeTo(after);
    }

    private static boolean plain(Access access) {
        return access.lockedOutBy().isEmpty() && access.notUnderstood().isEmpty();
    }

    /** The labels that one swap edits, and what is known of it so far. */
    private static final class Reach {
        /** Past this many edited labels in a scope, it is cheaper to count every rule there as a rival. */
        private static final int MOST_LABELS = 100;

        private final Map<Scope, List<Label>> edited = new EnumMap<>(Scope.class);
        private final IdentityHashMap<ParsedPolicy, List<Rival>> rivals = new IdentityHashMap<>();
        private final Map<Set<Rival>, AccessChange> results = new HashMap<>();

        Reach(Vocabulary vocabulary, Swap swap) {
            Access removed = Access.of(vocabulary, swap.removed());
            Access added = Access.of(vocabulary, swap.added());
            for (Scope scope : vocabulary.scopes()) {
                edited.put(
                        scope,
                        Stream.concat(removed.labels(scope), added.labels(scope))
                                .distinct()
                                .filter(label -> !removed.under(scope, label).equals(added.under(scope, label)))
                                .toList());
            }
        }

        List<Rival> rivalsIn(ParsedPolicy policy) {
            return rivals.computeIfAbsent(
                    policy,
                    first -> edited.entrySet().stream()
                            .flatMap(each -> rivalsIn(policy, each.getKey(), each.getValue()))
                            .toList());
        }

        private static Stream<Rival> rivalsIn(ParsedPolicy policy, Scope scope, List<Label> labels) {
            return policy.table(scope).claims().stream()
                    .filter(claim ->
                            labels.size() > MOST_LABELS || labels.stream().anyMatch(claim.label()::overlaps))
                    .map(claim -> new Rival(scope, claim));
        }
    }
}
