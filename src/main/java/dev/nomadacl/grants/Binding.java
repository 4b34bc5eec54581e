package dev.nomadacl.grants;

import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.nomad.AclObject;
import dev.nomadacl.nomad.AuthMethod;
import dev.nomadacl.nomad.BindingRule;
import dev.nomadacl.nomad.Claims;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.nomad.Policy;
import dev.nomadacl.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A binding rule, followed to what it gives.
 *
 * @param orphaned whether its auth method is gone
 * @param dangling whether it names a role or policy and none by that name exists
 * @param roles those that it gives, or may give through a claim in its name; {@code policies} likewise
 * @param warnings what is wrong or risky, in sentences
 */
public record Binding(
        String id,
        String authMethod,
        String description,
        String selector,
        boolean everyone,
        String bindType,
        String bindName,
        boolean orphaned,
        boolean dangling,
        List<RoleLink> roles,
        List<String> policies,
        List<String> warnings) {

    public record RoleLink(String name, List<String> policies, List<String> missingPolicies) {}

    /** @param method null if there is none by the name that the rule gives */
    public static Binding of(BindingRule rule, @Nullable AuthMethod method, Rulebook book) {
        List<RoleLink> roles = given(rule, book::roles, book::roleNamed)
                .map(role -> new RoleLink(role.name(), role.policies(), book.missing(role.policies())))
                .toList();
        List<String> policies =
                given(rule, book::policies, book::policy).map(Policy::name).toList();
        boolean dangling = !rule.givesManagement() && roles.isEmpty() && policies.isEmpty();
        return new Binding(
                rule.id(),
                rule.authMethod(),
                rule.description(),
                rule.selector(),
                rule.matchesEveryone(),
                rule.bindType(),
                rule.bindName(),
                method == null,
                dangling,
                roles,
                policies,
                warnings(rule, method, dangling));
    }

    public static Binding of(BindingRule rule, Inventory inventory, Rulebook book) {
        return of(rule, (AuthMethod) inventory.get(Kind.AUTH_METHOD, rule.authMethod()), book);
    }

    /** Oldest first. */
    public static Stream<BindingRule> rules(Inventory inventory) {
        return inventory
                .all(Kind.BINDING_RULE)
                .map(BindingRule.class::cast)
                .sorted(Comparator.comparingLong(BindingRule::createIndex));
    }

    public static List<BindingRule> rulesOf(AuthMethod method, Inventory inventory) {
        return rules(inventory)
                .filter(rule -> rule.authMethod().equals(method.name()))
                .toList();
    }

    public boolean namedByClaim() {
        return hasPlaceholder(bindName);
    }

    /** A plain name is looked up, so that a list of rules does not take rules times policies. */
    private static <T extends AclObject> Stream<T> given(
            BindingRule rule, Supplier<List<T>> all, Function<String, @Nullable T> named) {
        Stream<T> candidates =
                hasPlaceholder(rule.bindName()) ? all.get().stream() : Stream.ofNullable(named.apply(rule.bindName()));
        return candidates.filter(rule::mayGive);
    }

    private static boolean hasPlaceholder(String name) {
        return name.contains("${");
    }

    public static String cannotFill(String placeholder) {
        return "Nomad cannot fill " + Words.quote(placeholder)
                + ", so each login that matches will fail. A name takes only" + " value claims, as in ${value.team}.";
    }

    private static List<String> warnings(BindingRule rule, @Nullable AuthMethod method, boolean dangling) {
        List<String> warnings = new ArrayList<>();
        if (rule.givesManagement() && rule.matchesEveryone()) {
            warnings.add("Everyone who can log in through " + rule.authMethod() + " gets a management token.");
        }
        if (dangling) {
            warnings.add("There is no " + rule.bindType() + " by this name, so the rule gives nothing until someone"
                    + " makes one.");
        }
        Claims.unfillableInBindName(rule.bindName()).forEach(placeholder -> warnings.add(cannotFill(placeholder)));
        if (method == null) {
            warnings.add("There is no auth method " + rule.authMethod() + ". If someone makes one, this rule applies"
                    + " to it.");
            return warnings;
        }
        method.unmapped(Claims.inSelector(rule.selector()))
                .forEach(claim -> warnings.add("The selector uses " + claim + ", to which the method maps no claim."));
        method.unmapped(Claims.inTemplate(rule.bindName()))
                .forEach(claim -> warnings.add("The name uses " + claim + ", to which the method maps no claim, so"
                        + " each login that matches will fail."));
        return warnings;
    }
}
