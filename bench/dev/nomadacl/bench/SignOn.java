package dev.nomadacl.bench;

import dev.nomadacl.testing.Methods;
import dev.nomadacl.testing.Rig;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Auth methods and binding rules for a {@link Fleet}. Nobody logs in through them, so their key is never read. */
final class SignOn {
    static final Map<String, ?> CONFIG = Map.of(
            "JWTValidationPubKeys", List.of("unread"),
            "ClaimMappings", Map.of("email", "email", "team", "team"),
            "ListClaimMappings", Map.of("groups", "groups"));

    private SignOn() {}

    /** Makes {@code method-0} onwards, a rule for each role and policy, and gives the rules' ids. */
    static List<String> create(Rig rig, int methods, int roles, int policies) {
        IntStream.range(0, methods)
                .forEach(n -> Methods.createUnseen(rig, "JWT", CONFIG, Map.of("Name", "method-" + n)));
        Methods.bind(rig, "method-0", "value.team is not empty", "policy", "policy-${value.team}");
        return IntStream.range(0, roles + policies)
                .mapToObj(n -> Methods.bind(
                        rig,
                        "method-" + n % methods,
                        "team" + n + " in list.groups",
                        n < roles ? "role" : "policy",
                        n < roles ? "role-" + n : "policy-" + (n - roles)))
                .toList();
    }
}
