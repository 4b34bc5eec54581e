package dev.nomadacl.nomad;

import java.time.Duration;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * All that is asked for when a token is made. Grants are kept sorted, so that equal requests are equal values.
 *
 * @param region null for a global token
 * @param lifetime null for a token that never expires
 */
public record TokenSpec(
        String name,
        boolean management,
        List<String> policies,
        List<String> roleIds,
        @Nullable String region,
        @Nullable Duration lifetime) {

    public TokenSpec {
        policies = sorted(policies);
        roleIds = sorted(roleIds);
    }

    public static TokenSpec of(Token token) {
        return new TokenSpec(
                token.name(), token.management(), token.policies(), token.roleIds(), token.region(), token.lifetime());
    }

    public String type() {
        return management ? "management" : "client";
    }

    public boolean global() {
        return region == null;
    }

    public TokenSpec named(String newName) {
        return new TokenSpec(newName, management, policies, roleIds, region, lifetime);
    }

    public TokenSpec granting(List<String> newPolicies, List<String> newRoleIds) {
        return new TokenSpec(name, management, newPolicies, newRoleIds, region, lifetime);
    }

    public TokenSpec asGlobal() {
        return new TokenSpec(name, management, policies, roleIds, null, lifetime);
    }

    /** Returns the same list if it is in order, so that the copies of one request share it. */
    private static List<String> sorted(List<String> names) {
        for (int i = 1; i < names.size(); i++) {
            if (names.get(i - 1).compareTo(names.get(i)) >= 0) {
                return List.copyOf(new TreeSet<>(names));
            }
        }
        return List.copyOf(names);
    }
}
