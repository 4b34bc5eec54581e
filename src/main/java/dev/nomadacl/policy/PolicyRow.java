package dev.nomadacl.policy;

import dev.nomadacl.access.Problem;
import dev.nomadacl.grants.Rulebook;
import dev.nomadacl.grants.Usage;
import dev.nomadacl.nomad.Policy;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A policy with what uses it.
 *
 * @param tokens those that hold it, directly or by role
 * @param authMethods those with a binding rule that may name it
 */
public record PolicyRow(
        String name,
        String description,
        Policy.@Nullable JobAcl jobAcl,
        int tokens,
        List<String> roles,
        List<String> authMethods,
        List<Problem> problems) {

    static PolicyRow of(Policy policy, Rulebook book, Usage usage) {
        String name = policy.name();
        return new PolicyRow(
                name,
                policy.description(),
                policy.jobAcl(),
                usage.tokensWith(name),
                book.rolesWith(name),
                usage.authMethods(policy),
                book.problems(name));
    }
}
