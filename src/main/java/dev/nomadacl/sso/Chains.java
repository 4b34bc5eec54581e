package dev.nomadacl.sso;

import dev.nomadacl.audit.AuditNotes;
import dev.nomadacl.audit.Target;
import dev.nomadacl.change.Refused;
import dev.nomadacl.grants.Binding;
import dev.nomadacl.grants.Rulebook;
import dev.nomadacl.grants.Rulebooks;
import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.nomad.AclObject;
import dev.nomadacl.nomad.AuthMethod;
import dev.nomadacl.nomad.BindingRule;
import dev.nomadacl.nomad.Cluster;
import dev.nomadacl.nomad.Feature;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.signin.Caller;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Finds auth methods and binding rules, and follows each to what it gives. A page and its API route both come here. */
@Component
final class Chains {

    /** @param lacking why this cluster has none, if it cannot */
    record All(
            List<MethodRow> methods,
            List<Binding> rules,
            @Nullable String lacking) {}

    private final Inventory inventory;
    private final Rulebooks rulebooks;
    private final AuditNotes notes;

    Chains(Inventory inventory, Rulebooks rulebooks, AuditNotes notes) {
        this.inventory = inventory;
        this.rulebooks = rulebooks;
        this.notes = notes;
    }

    <T> Mono<T> read(Caller caller, Function<Rulebook, T> work) {
        return rulebooks.readFresh(Kind.AUTH_METHOD, caller, work);
    }

    Mono<All> all(Kind listed, Caller caller) {
        notes.listed(caller, listed.label());
        return read(caller, book -> {
            List<Binding> rules = rules().map(rule -> binding(rule, book)).toList();
            Map<String, List<Binding>> byMethod = rules.stream().collect(Collectors.groupingBy(Binding::authMethod));
            List<MethodRow> methods = methods()
                    .map(method -> MethodRow.of(method, byMethod.getOrDefault(method.name(), List.of())))
                    .toList();
            return new All(methods, rules, inventory.cluster().lacks(Feature.SSO));
        });
    }

    Stream<AuthMethod> methods() {
        return inventory.authMethods();
    }

    /** Oldest first. */
    Stream<BindingRule> rules() {
        return Binding.rules(inventory);
    }

    Optional<AuthMethod> findMethod(String name) {
        return Optional.ofNullable((AuthMethod) inventory.get(Kind.AUTH_METHOD, name));
    }

    Optional<BindingRule> findRule(String id) {
        return Optional.ofNullable((BindingRule) inventory.get(Kind.BINDING_RULE, id));
    }

    AuthMethod method(String name) {
        refuseIfLacking();
        return findMethod(name).orElseThrow(() -> Refused.missing("There is no auth method of this name."));
    }

    BindingRule rule(String id) {
        refuseIfLacking();
        return findRule(id).orElseThrow(() -> Refused.missing("There is no binding rule with this ID."));
    }

    MethodRow row(AuthMethod method, Rulebook book) {
        return MethodRow.of(
                method,
                Binding.rulesOf(method, inventory).stream()
                        .map(rule -> Binding.of(rule, method, book))
                        .toList());
    }

    Binding binding(BindingRule rule, Rulebook book) {
        return Binding.of(rule, inventory, book);
    }

    <T extends AclObject> T viewed(T object, Caller caller) {
        notes.viewed(caller, Target.of(object, null));
        return object;
    }

    Cluster cluster() {
        return inventory.cluster();
    }

    void refuseIfLacking() {
        String why = cluster().lacks(Feature.SSO);
        if (why != null) {
            throw Refused.invalid(null, why);
        }
    }
}
