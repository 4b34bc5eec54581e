package dev.nomadacl.grants;

import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.nomad.AclObject;
import dev.nomadacl.nomad.BindingRule;
import dev.nomadacl.nomad.Role;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What holds each policy and role: tokens, expired ones included, and the binding rules of logins. */
public final class Usage {
    private final Map<String, int[]> policies = new HashMap<>();
    private final Map<String, int[]> roles = new HashMap<>();
    private final List<BindingRule> bindings;

    /** Counts no token until it is added. */
    public Usage(Inventory inventory) {
        this.bindings = Binding.rules(inventory).toList();
    }

    public void add(Holding holding) {
        count(holding.policies(), policies);
        count(holding.roleIds(), roles);
    }

    /** Directly or through a role. */
    public int tokensWith(String policy) {
        return policies.getOrDefault(policy, new int[1])[0];
    }

    public int tokensWith(Role role) {
        return roles.getOrDefault(role.id(), new int[1])[0];
    }

    /** The auth methods whose logins may be given it. A claim in a binding rule's name can stand for anything. */
    public List<String> authMethods(AclObject object) {
        return bindings.stream()
                .filter(rule -> rule.mayGive(object))
                .map(BindingRule::authMethod)
                .distinct()
                .sorted()
                .toList();
    }

    private static void count(List<String> names, Map<String, int[]> counts) {
        for (int i = 0; i < names.size(); i++) {
            counts.computeIfAbsent(names.get(i), first -> new int[1])[0]++;
        }
    }
}
