package dev.nomadacl.permissions;

import dev.nomadacl.access.Access;
import dev.nomadacl.access.Decision;
import dev.nomadacl.access.Question;
import java.util.ArrayList;
import java.util.List;

/**
 * Something that has access: a token, a role, a policy, or grants that no token has yet.
 *
 * @param page the path of its own page
 */
public record Principal(String kind, String name, String page, Access access, boolean expired) {
    Decision decide(Question question) {
        return expired
                ? new Decision(
                        false, null, null, null, "This token has expired, so Nomad refuses all its requests.", null)
                : access.check(question);
    }

    /** What makes its matrix less than the whole truth. */
    public List<String> caveats() {
        List<String> caveats = new ArrayList<>();
        if (expired) {
            caveats.add("This token has expired and can do nothing. These are the grants that it had.");
        }
        access.lockedOutBy()
                .ifPresent(policy -> caveats.add("This Nomad can no longer read the policy " + policy.name()
                        + ", and refuses every request of a token that holds it."));
        access.notUnderstood()
                .forEach(policy -> caveats.add("The console cannot read all of the policy " + policy.name()
                        + ", so Nomad may allow more or less than this."));
        return caveats;
    }
}
