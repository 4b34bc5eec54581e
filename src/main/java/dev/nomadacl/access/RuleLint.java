package dev.nomadacl.access;

import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** Finds rules that undo each other within one policy. */
final class RuleLint {
    private final Vocabulary vocabulary;
    private final Function<Scope, RuleTable> tables;
    private final Problems problems;

    RuleLint(Vocabulary vocabulary, Function<Scope, RuleTable> tables, Problems problems) {
        this.vocabulary = vocabulary;
        this.tables = tables;
        this.problems = problems;
    }

    void check(List<Rule> rules) {
        for (Rule rule : rules) {
            repeated(rule);
            eclipsed(rule);
            if (rule.denies()) {
                deny(rule);
            }
        }
        rules.stream()
                .filter(rule -> rule.scope() == Scope.VARIABLES && Bits.any(rule.bits(), Bits.CAPABILITIES))
                .map(rule -> Label.of(rule.label().name(), ""))
                .distinct()
                .limit(Problems.MOST_OF_A_SEVERITY)
                .forEach(this::namespaceWithVariables);
    }

    private void repeated(Rule rule) {
        Rule first = tables.apply(rule.scope()).rulesUnder(rule.label()).get(0);
        if (!first.equals(rule)) {
            warn(
                    rule,
                    () -> rule.heading() + " is also on line " + first.line() + ". Nomad merges the two"
                            + (rule.scope() != Scope.VARIABLES && first.denies() != rule.denies()
                                    ? ", and the deny wins."
                                    : "."));
        }
    }

    private void eclipsed(Rule rule) {
        tables.apply(rule.scope())
                .eclipsing(rule.label(), rule.label().withoutStars())
                .ifPresent(rival -> warn(
                        rule,
                        () -> "This " + (rule.denies() ? "deny" : "block") + " has no effect: "
                                + rival.heading(rule.scope()) + " matches all that it does, and wins the tie."));
    }

    private void deny(Rule rule) {
        Terms terms = vocabulary.terms(rule.scope());
        long left = terms.granted(tables.apply(rule.scope()).under(rule.label()).bits());
        if (rule.scope() == Scope.VARIABLES && left != 0) {
            warn(rule, () -> "This deny has no effect: another block grants access to the same path.");
        } else if (left == terms.everything()) {
            warn(rule, () -> "This deny has no effect beside policy = \"write\".");
        } else if (Bits.any(rule.written(), Bits.CAPABILITIES & ~left)) {
            warn(rule, () -> "The deny in this block cancels the capabilities that the block grants.");
        }
    }

    private void namespaceWithVariables(Label namespace) {
        RuleTable table = tables.apply(Scope.NAMESPACE);
        Rule rule = table.rulesUnder(namespace).get(0);
        long bits = table.under(namespace).bits();
        if (Bits.any(bits, Bits.DENY)) {
            warn(rule, () -> "A namespace's deny has no effect on its variables: they stay open.");
        } else if (bits == 0) {
            table.globs().stream()
                    .filter(glob ->
                            namespace.outranks(glob.label()) && glob.label().covers(namespace))
                    .findFirst()
                    .filter(glob -> vocabulary.terms(Scope.NAMESPACE).granted(glob.bits()) != 0)
                    .ifPresent(glob -> warn(
                            rule,
                            () -> "This block has only variables, yet hides what "
                                    + glob.label().heading(Scope.NAMESPACE) + " grants. Repeat that access here."));
        }
    }

    private void warn(Rule rule, Supplier<String> message) {
        problems.warning(rule.offset(), message);
    }
}
