package dev.nomadacl.role;

import dev.nomadacl.grants.Rulebook;
import dev.nomadacl.grants.Usage;
import dev.nomadacl.nomad.Role;
import java.util.List;

/**
 * A role with what uses it.
 *
 * @param authMethods those with a binding rule that may name it
 */
public record RoleRow(
        String id,
        String name,
        String description,
        List<String> policies,
        List<String> missingPolicies,
        int tokens,
        List<String> authMethods) {

    static RoleRow of(Role role, Rulebook book, Usage usage) {
        return new RoleRow(
                role.id(),
                role.name(),
                role.description(),
                role.policies(),
                book.missing(role.policies()),
                usage.tokensWith(role),
                usage.authMethods(role));
    }
}
