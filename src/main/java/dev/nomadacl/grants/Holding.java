package dev.nomadacl.grants;

import dev.nomadacl.access.Access;
import dev.nomadacl.nomad.AclObject;
import dev.nomadacl.nomad.Role;
import java.util.List;

/**
 * What one combination of policies and roles comes to. Tokens with the same grants share one.
 *
 * @param policies by name, directly or through a role, whether or not they exist
 * @param roleIds those that exist
 * @param namesMissingPolicy whether a policy that is named directly does not exist
 * @param auditor whether it may read all of the console, which counts as a grant
 */
public record Holding(
        Access access,
        List<String> policies,
        List<String> roleIds,
        boolean namesMissingPolicy,
        boolean linksDeletedRole,
        boolean auditor,
        boolean grantsNothing) {

    boolean includes(AclObject object) {
        return (object instanceof Role ? roleIds : policies).contains(object.id());
    }
}
