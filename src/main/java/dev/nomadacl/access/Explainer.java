package dev.nomadacl.access;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Puts into words why the winning label answers a question as it does. */
final class Explainer {
    private final Question question;
    private final Access access;
    private final Claim winner;
    private final List<Rule> rules;

    Explainer(Question question, Access access, Claim winner) {
        this.question = question;
        this.access = access;
        this.winner = winner;
        this.rules = access.rulesUnder(question.scope(), winner.label());
    }

    Decision decision() {
        if (access.isManagement()) {
            return new Decision(true, null, null, null, "A management token may do everything.", null);
        }
        Optional<ParsedPolicy> broken = access.lockedOutBy();
        if (broken.isPresent()) {
            String why = "This Nomad can no longer read the policy "
                    + Wording.quote(broken.get().name())
                    + ", and refuses every request of a token that holds it. Mend its errors.";
            return new Decision(false, broken.get().name(), null, null, why, null);
        }
        long passed = question.passedWith(winner.bits());
        return passed != 0 ? yes(passed) : no();
    }

    private Decision yes(long passed) {
        Rule rule = first(passed);
        String granted = passed == question.wanted()
                ? question.capability()
                : String.join(" and ", question.terms().names(passed)) + ", which Nomad accepts for "
                        + question.capability();
        return by(rule, true, (Bits.all(rule.bits(), passed) ? "grants " : "and others grant ") + granted + ".", null);
    }

    private Decision no() {
        String remedy = new Remedy(question, access).rules(winner).orElse(null);
        if (rules.isEmpty()) {
            return new Decision(false, null, null, null, "No rule covers " + question + "." + doubt(), remedy);
        }
        if (remedy != null && !Bits.any(winner.bits(), Bits.DENY)) {
            return by(
                    rules.get(0),
                    false,
                    "decides, and does not grant " + question.capability() + "." + hidden(),
                    remedy);
        }
        String cure =
                remedy == null ? " Remove the deny: granting the capability elsewhere does not outweigh it." : hidden();
        return by(first(Bits.ANY_DENY), false, "denies it." + cure + pluginNote(), remedy);
    }

    /** The commonest surprise: access that a broader rule grants does not add to a closer one. */
    private String hidden() {
        return access.inForce().stream()
                .flatMap(policy -> policy.table(question.scope()).globs().stream())
                .filter(glob ->
                        winner.label().outranks(glob.label()) && glob.label().covers(question.target()))
                .filter(glob -> question.passedWith(glob.bits()) != 0)
                .findFirst()
                .map(glob -> " " + glob.label().heading(question.scope())
                        + " would allow it, but only the closest match counts.")
                .orElse("");
    }

    private String pluginNote() {
        return question.scope() == Scope.PLUGIN && question.terms().acceptsLevel("write")
                ? " On plugin, \"write\" works as a deny too."
                : "";
    }

    private String doubt() {
        return access.notUnderstood().stream()
                .findFirst()
                .map(policy -> " The console cannot read all of the policy " + Wording.quote(policy.name())
                        + ", so Nomad may answer otherwise.")
                .orElse("");
    }

    private Rule first(long bits) {
        return rules.stream()
                .filter(rule -> Bits.any(rule.bits(), bits))
                .findFirst()
                .orElseThrow();
    }

    private Decision by(Rule rule, boolean allowed, String predicate, @Nullable String remedy) {
        String why = "The rule " + rule.heading() + " in the policy \"" + rule.policy() + "\" " + predicate + doubt();
        return new Decision(allowed, rule.policy(), rule.heading(), rule.line(), why, remedy);
    }
}
