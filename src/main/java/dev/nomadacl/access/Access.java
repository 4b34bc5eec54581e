package dev.nomadacl.access;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** What the holder of a set of policies may do. Immutable and cheap to make: nothing is merged until it is asked. */
public final class Access {
    private final Vocabulary vocabulary;
    private final List<ParsedPolicy> policies;
    private final List<ParsedPolicy> inForce;
    private final boolean management;

    private Access(Vocabulary vocabulary, List<ParsedPolicy> policies, boolean management) {
        this.vocabulary = vocabulary;
        this.policies = policies;
        this.management = management;
        this.inForce = lockedOutBy().isPresent() ? List.of() : policies;
    }

    /** Takes the policies of a token and of its roles that exist, each parsed with this vocabulary. */
    public static Access of(Vocabulary vocabulary, Collection<ParsedPolicy> policies) {
        return new Access(vocabulary, List.copyOf(policies), false);
    }

    public static Access management(Vocabulary vocabulary) {
        return new Access(vocabulary, List.of(ParsedPolicy.everything(vocabulary)), true);
    }

    public boolean isManagement() {
        return management;
    }

    /** To ask many sets the same thing, use a {@link Survey}. */
    public Decision check(Question question) {
        return new Survey(question).decide(this);
    }

    /** A row for each label that decides something: by scope, then exact names, then globs from the strongest. */
    public List<Permission> matrix() {
        return vocabulary.scopes().stream().flatMap(this::rows).toList();
    }

    /** What a holder gains and loses when this access becomes the other. */
    public AccessChange changeTo(Access after) {
        return new Comparison(this, after).difference();
    }

    /** True only if we are sure: never while a policy is {@linkplain #notUnderstood() not understood}. */
    public boolean grantsNothing() {
        for (Scope scope : vocabulary.scopes()) {
            for (ParsedPolicy policy : inForce) {
                for (Claim claim : policy.table(scope).claims()) {
                    if (granted(scope, under(scope, claim.label())) != 0 && !eclipsed(scope, claim.label())) {
                        return false;
                    }
                }
            }
        }
        return notUnderstood().isEmpty();
    }

    /**
     * The rows of the matrix that make this too broad for callers without a token: any access to variables, anything
     * beyond the read level, and reading the jobs of namespaces matched by a star. Empty if there are none.
     */
    public List<Permission> broadPermissions() {
        return matrix().stream().filter(this::broad).toList();
    }

    /** The policies that could not be read in full, which make every answer uncertain. */
    public List<ParsedPolicy> notUnderstood() {
        return policies.stream().filter(policy -> !policy.understood()).toList();
    }

    /** A policy for which Nomad refuses every request of the holder. */
    public Optional<ParsedPolicy> lockedOutBy() {
        for (ParsedPolicy policy : policies) {
            if (policy.locksOut()) {
                return Optional.of(policy);
            }
        }
        return Optional.empty();
    }

    Vocabulary vocabulary() {
        return vocabulary;
    }

    List<ParsedPolicy> inForce() {
        return inForce;
    }

    /** The policies in force here that the other lacks. */
    List<ParsedPolicy> notIn(Access other) {
        return inForce.stream()
                .filter(policy -> !other.inForce.contains(policy))
                .toList();
    }

    /** The claim that decides for the target. For a pattern: for the names in it that no closer label matches. */
    Claim decide(Scope scope, Label target) {
        return strongest(scope, table -> table.decide(target));
    }

    Claim under(Scope scope, Label label) {
        return strongest(scope, table -> table.under(label));
    }

    long granted(Scope scope, Claim claim) {
        return vocabulary.terms(scope).granted(claim.bits());
    }

    Stream<Label> labels(Scope scope) {
        return inForce.stream()
                .flatMap(policy -> policy.table(scope).claims().stream())
                .map(Claim::label);
    }

    List<Rule> rulesUnder(Scope scope, Label label) {
        return inForce.stream()
                .flatMap(policy -> policy.table(scope).rulesUnder(label).stream())
                .toList();
    }

    private Claim strongest(Scope scope, Function<RuleTable, Claim> search) {
        Claim winner = Claim.NONE;
        for (ParsedPolicy policy : inForce) {
            winner = winner.against(search.apply(policy.table(scope)));
        }
        return winner;
    }

    private Stream<Permission> rows(Scope scope) {
        return labels(scope)
                .distinct()
                .filter(label -> !eclipsed(scope, label))
                .sorted(Label.FOR_READING)
                .map(label -> Permission.of(vocabulary.terms(scope), under(scope, label), sources(scope, label)));
    }

    private List<String> sources(Scope scope, Label label) {
        return management
                ? List.of()
                : rulesUnder(scope, label).stream().map(Rule::policy).distinct().toList();
    }

    private boolean eclipsed(Scope scope, Label label) {
        Label withoutStars = label.withoutStars();
        for (ParsedPolicy policy : inForce) {
            if (policy.table(scope).eclipsing(label, withoutStars).isPresent()) {
                return true;
            }
        }
        return false;
    }

    private boolean broad(Permission row) {
        return !vocabulary.terms(row.scope()).expand("read").containsAll(row.capabilities())
                || (row.name().contains("*") && row.capabilities().contains("read-job"));
    }
}
