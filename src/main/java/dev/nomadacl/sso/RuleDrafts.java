package dev.nomadacl.sso;

import static java.util.Objects.requireNonNullElse;

import dev.nomadacl.change.Fault;
import dev.nomadacl.change.Refused;
import dev.nomadacl.change.acl.Proposal;
import dev.nomadacl.grants.Binding;
import dev.nomadacl.grants.Rulebook;
import dev.nomadacl.nomad.AclObject;
import dev.nomadacl.nomad.AuthMethod;
import dev.nomadacl.nomad.BindingRule;
import dev.nomadacl.nomad.Claims;
import dev.nomadacl.text.Words;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Drafts a change of a binding rule, from a form or a script. */
@Component
final class RuleDrafts {
    static final BindingRule BLANK = new BindingRule("", "", "", "", "", "", 0, 0);

    private static final int LONGEST_SELECTOR = 10_000;
    private static final int LONGEST_NAME = 256;

    /**
     * Whatever is null stays as it is.
     *
     * @param everyone the only way to a rule without a selector
     */
    record Input(
            @Nullable String authMethod,
            @Nullable String description,
            @Nullable String selector,
            @Nullable Boolean everyone,
            @Nullable String bindType,
            @Nullable String bindName) {}

    private final Chains chains;

    RuleDrafts(Chains chains) {
        this.chains = chains;
    }

    /** @param old {@link #BLANK} to create one */
    Proposal change(Rulebook book, BindingRule old, Input input) {
        chains.refuseIfLacking();
        BindingRule wanted = merged(old, input);
        List<Fault> faults = Stream.of(
                        fault("authMethod", inMethod(old, wanted)),
                        fault("selector", inSelector(old, wanted, input.everyone())),
                        fault("bindType", inType(old, wanted)),
                        fault("bindName", inName(book, old, wanted)))
                .flatMap(Optional::stream)
                .toList();
        if (!faults.isEmpty()) {
            throw Refused.invalid(faults);
        }
        if (old.equals(BLANK) && chains.rules().anyMatch(rule -> new Proposal(rule, wanted).changesNothing())) {
            throw Refused.conflict("There is a binding rule just like this already.");
        }
        return new Proposal(old.equals(BLANK) ? null : old, wanted);
    }

    private static BindingRule merged(BindingRule old, Input input) {
        String selector =
                requireNonNullElse(input.selector(), Objects.equals(input.everyone(), true) ? "" : old.selector());
        String type = requireNonNullElse(input.bindType(), old.bindType());
        return new BindingRule(
                old.id(),
                requireNonNullElse(input.authMethod(), old.authMethod()),
                requireNonNullElse(input.description(), old.description()),
                selector.isBlank() ? "" : selector,
                type,
                requireNonNullElse(input.bindName(), type.equals(BindingRule.MANAGEMENT) ? "" : old.bindName()),
                0,
                0);
    }

    private @Nullable String inMethod(BindingRule old, BindingRule wanted) {
        if (!old.equals(BLANK) && !wanted.authMethod().equals(old.authMethod())) {
            return "Nomad does not move a rule to another auth method. Make a new rule.";
        }
        List<String> known = chains.methods().map(AuthMethod::name).toList();
        return known.contains(wanted.authMethod()) ? null : Words.noSuch("auth method", wanted.authMethod(), known);
    }

    private static @Nullable String inSelector(BindingRule old, BindingRule wanted, @Nullable Boolean everyone) {
        if (wanted.selector().length() > LONGEST_SELECTOR) {
            return "A selector can have " + Words.count(LONGEST_SELECTOR, "character") + " at most.";
        }
        boolean chosen = requireNonNullElse(everyone, !old.equals(BLANK) && old.matchesEveryone());
        if (wanted.matchesEveryone()) {
            return chosen
                    ? null
                    : "Give a selector, or choose \"everyone\": a rule without one applies to every login.";
        }
        return Objects.equals(everyone, true) ? "Give a selector or choose \"everyone\", but not both." : null;
    }

    private static @Nullable String inType(BindingRule old, BindingRule wanted) {
        if (!List.of("role", "policy", BindingRule.MANAGEMENT).contains(wanted.bindType())) {
            return "Say what it gives: role, policy or management.";
        }
        // An update keeps the old name if it has none, and a management rule must not have one.
        return wanted.givesManagement() && !old.bindName().isEmpty()
                ? "Nomad does not turn a rule into one for management. Make a new rule, and delete this one."
                : null;
    }

    private @Nullable String inName(Rulebook book, BindingRule old, BindingRule wanted) {
        String name = wanted.bindName();
        if (wanted.givesManagement()) {
            return name.isEmpty() ? null : "A rule that gives management has no name to give.";
        }
        if (name.isEmpty() || name.length() > LONGEST_NAME) {
            return "Name the role or policy that it gives, in up to " + LONGEST_NAME + " characters.";
        }
        List<String> unfillable = Claims.unfillableInBindName(name);
        if (!unfillable.isEmpty() && !name.equals(old.bindName())) {
            return Binding.cannotFill(unfillable.get(0));
        }
        Binding binding = chains.binding(wanted, book);
        if (!binding.dangling() || binding.namedByClaim() || wanted.name().equals(old.name())) {
            return null;
        }
        boolean role = wanted.bindType().equals("role");
        List<? extends AclObject> known = role ? book.roles() : book.policies();
        return Words.noSuch(
                role ? "role" : "policy",
                name,
                known.stream().map(AclObject::name).toList());
    }

    private static Optional<Fault> fault(String field, @Nullable String message) {
        return Optional.ofNullable(message).map(found -> new Fault(null, field, found));
    }
}
