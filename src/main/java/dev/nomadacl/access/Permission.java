package dev.nomadacl.access;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row of a matrix: what is allowed on whatever the label matches, unless an earlier row of the scope matches too.
 *
 * @param name the namespace, node pool or host volume, perhaps with stars; empty for the scopes that span the cluster
 * @param path empty except for variables
 * @param capabilities what is allowed, in the order of {@link Terms#actions()}
 * @param level the level that stands for exactly these capabilities, if one does
 * @param denied whether a deny is why nothing is allowed
 * @param policies the policies with a rule under this label; empty for a management token
 */
public record Permission(
        Scope scope,
        String name,
        String path,
        List<String> capabilities,
        @Nullable String level,
        boolean denied,
        List<String> policies) {

    static Permission of(Terms terms, Claim claim, List<String> policies) {
        long granted = terms.granted(claim.bits());
        String level = terms.levels().stream()
                .filter(candidate -> granted != 0 && terms.granted(terms.levelBits(candidate)) == granted)
                .findFirst()
                .orElse(null);
        boolean denied = granted == 0 && Bits.any(claim.bits(), Bits.ANY_DENY);
        return new Permission(
                terms.scope(),
                claim.label().name(),
                claim.label().path(),
                terms.names(granted),
                level,
                denied,
                policies);
    }
}
