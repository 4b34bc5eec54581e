package dev.nomadacl.access;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Finds every difference between two sets of policies without knowing which names exist.
 *
 * <p>A name's access changes only if the label that decides it changed, or if one label decides it before and another
 * after. So it is enough to try each changed label, and each overlap of a glob that only one side has with a glob of
 * the other. Patterns are tried as they are: a star then stands for text that no label spells out.
 */
final class Comparison {
    static final long MOST_STEPS = 5_000_000;

    private record Winners(Claim before, Claim after) {}

    private final Access before;
    private final Access after;
    private final List<ParsedPolicy> unshared;
    private final Budget budget = new Budget(MOST_STEPS);

    Comparison(Access before, Access after) {
        this.before = before;
        this.after = after;
        this.unshared = Stream.concat(before.notIn(after).stream(), after.notIn(before).stream())
                .toList();
    }

    AccessChange difference() {
        List<AccessChange.Row> changes = new ArrayList<>();
        for (Scope scope : before.vocabulary().scopes()) {
            patterns(scope).forEach((pattern, winners) -> changes.add(change(scope, pattern, winners)));
        }
        boolean understood =
                before.notUnderstood().isEmpty() && after.notUnderstood().isEmpty();
        return new AccessChange(List.copyOf(changes), budget.lasted() && understood);
    }

    private Map<Label, Winners> patterns(Scope scope) {
        Map<Winners, List<Label>> found = new HashMap<>();
        for (Label label : changedLabels(scope)) {
            attempt(scope, label, found);
            for (Label rival : rivals(scope, label)) {
                label.intersect(rival, budget).forEach(overlap -> attempt(scope, overlap, found));
            }
        }
        Map<Label, Winners> sorted = new TreeMap<>(Label.FOR_READING);
        found.forEach((winners, patterns) -> patterns.forEach(pattern -> sorted.put(pattern, winners)));
        return sorted;
    }

    private Set<Label> changedLabels(Scope scope) {
        Set<Label> changed = new LinkedHashSet<>();
        for (ParsedPolicy policy : unshared) {
            for (Claim claim : policy.table(scope).claims()) {
                if (!before.under(scope, claim.label()).equals(after.under(scope, claim.label()))) {
                    changed.add(claim.label());
                }
            }
        }
        return changed;
    }

    /** The globs of the side that lacks this one. */
    private List<Label> rivals(Scope scope, Label label) {
        Access side = before.under(scope, label).exists() ? after : before;
        if (label.exact() || side.under(scope, label).exists() || !budget.spend(globs(side, scope))) {
            return List.of();
        }
        return side.inForce().stream()
                .flatMap(policy -> policy.table(scope).globs().stream())
                .map(Claim::label)
                .distinct()
                .toList();
    }

    private void attempt(Scope scope, Label pattern, Map<Winners, List<Label>> found) {
        if (!budget.spend(globs(before, scope) + globs(after, scope))) {
            return;
        }
        Winners winners = new Winners(before.decide(scope, pattern), after.decide(scope, pattern));
        if (before.granted(scope, winners.before()) != after.granted(scope, winners.after())) {
            keepBroadest(found.computeIfAbsent(winners, unused -> new ArrayList<>()), pattern, scope);
        }
    }

    private void keepBroadest(List<Label> patterns, Label pattern, Scope scope) {
        // A pattern that is kept is later held against every label, for its exceptions.
        int exceptions = pattern.exact() ? 0 : labels(before, scope) + labels(after, scope);
        if (budget.spend(patterns.size() + exceptions) && patterns.stream().noneMatch(kept -> kept.covers(pattern))) {
            patterns.removeIf(pattern::covers);
            patterns.add(pattern);
        }
    }

    private AccessChange.Row change(Scope scope, Label pattern, Winners winners) {
        Terms terms = before.vocabulary().terms(scope);
        long had = terms.granted(winners.before().bits());
        long has = terms.granted(winners.after().bits());
        List<AccessChange.Place> except = pattern.exact() ? List.of() : exceptions(scope, pattern, winners);
        return new AccessChange.Row(
                scope, pattern.name(), pattern.path(), terms.names(has & ~had), terms.names(had & ~has), except);
    }

    private List<AccessChange.Place> exceptions(Scope scope, Label pattern, Winners winners) {
        return Stream.concat(stronger(before, scope, winners.before()), stronger(after, scope, winners.after()))
                .filter(pattern::overlaps)
                .distinct()
                .sorted(Label.FOR_READING)
                .map(label -> new AccessChange.Place(label.name(), label.path()))
                .toList();
    }

    private static Stream<Label> stronger(Access side, Scope scope, Claim winner) {
        return side.labels(scope).filter(label -> label.outranks(winner.label()));
    }

    private static int globs(Access side, Scope scope) {
        return count(side, scope, RuleTable::globs);
    }

    private static int labels(Access side, Scope scope) {
        return count(side, scope, RuleTable::claims);
    }

    private static int count(Access side, Scope scope, Function<RuleTable, Collection<Claim>> part) {
        int count = 0;
        for (ParsedPolicy policy : side.inForce()) {
            count += part.apply(policy.table(scope)).size();
        }
        return count;
    }
}
