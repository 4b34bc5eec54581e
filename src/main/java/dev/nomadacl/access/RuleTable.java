package dev.nomadacl.access;

import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** One policy's rules for one scope, indexed by label. */
final class RuleTable {
    static final RuleTable EMPTY = new RuleTable(List.of());

    /** Keeps {@link #eclipsing} linear. To miss a rival costs a warning, never a wrong decision. */
    private static final int MOST_RIVALS = 100;

    private final Map<Label, List<Rule>> rules;
    private final Map<Label, Claim> claims = new LinkedHashMap<>();
    private final List<Claim> globs;
    private final Map<Label, List<Label>> globsByLiterals;

    RuleTable(List<Rule> all) {
        rules = all.stream().collect(Collectors.groupingBy(Rule::label));
        all.forEach(rule -> claims.merge(rule.label(), new Claim(rule.label(), rule.bits()), Claim::against));
        globs = claims.values().stream()
                .filter(claim -> !claim.label().exact())
                .sorted(Comparator.comparing(Claim::label))
                .toList();
        globsByLiterals = globs.stream().map(Claim::label).collect(Collectors.groupingBy(Label::withoutStars));
    }

    Collection<Claim> claims() {
        return claims.values();
    }

    /** Strongest first. */
    List<Claim> globs() {
        return globs;
    }

    Claim under(Label label) {
        return claims.getOrDefault(label, Claim.NONE);
    }

    List<Rule> rulesUnder(Label label) {
        return rules.getOrDefault(label, List.of());
    }

    /** The strongest claim that covers the target. */
    Claim decide(Label target) {
        Claim own = target.exact() ? claims.get(target) : null;
        if (own != null) {
            return own;
        }
        for (Claim glob : globs) {
            if (glob.label().covers(target)) {
                return glob;
            }
        }
        return Claim.NONE;
    }

    /** A stronger label that covers all that this one does. It can differ only in its stars, as a* from a**. */
    Optional<Label> eclipsing(Label label, Label withoutStars) {
        List<Label> rivals = globsByLiterals.getOrDefault(withoutStars, List.of());
        for (int i = 0;
                i < Math.min(rivals.size(), MOST_RIVALS) && rivals.get(i).outranks(label);
                i++) {
            if (rivals.get(i).covers(label)) {
                return Optional.of(rivals.get(i));
            }
        }
        return Optional.empty();
    }
}
