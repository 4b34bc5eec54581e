package dev.nomadacl.bench;

import dev.nomadacl.testing.NomadAdmin;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** A cluster's policies and roles, and any number of tokens for it, drawn from a seed so that hardly any two are alike. */
final class Fleet {
    private static final List<String> TEAMS =
            List.of("billing", "Search", "edge", "données", "ml-train", "payments.eu", "QA", "infra");
    private static final List<String> JOBS = List.of("worker", "runner", "nightly deploy", "agent");
    private static final List<String> OWNERS =
            List.of("", "platform", "release engineering", "sécurité", "data@example.com");

    private final long seed;
    private final int policies;
    private final List<Map<String, String>> roles;

    /** Makes {@code policy-0} and {@code role-0} onwards. */
    Fleet(NomadAdmin admin, int policies, int roles, long seed) {
        this.seed = seed;
        this.policies = policies;
        IntStream.range(0, policies).forEach(n -> admin.createPolicy("policy-" + n, rules(n)));
        this.roles = IntStream.range(0, roles)
                .mapToObj(n -> admin.createRole("role-" + n, "policy-" + n, "policy-" + (policies - 1 - n)))
                .map(role ->
                        Map.of(role.path("Name").asString(), role.path("ID").asString()))
                .toList();
    }

    static String rules(int n) {
        return """
                namespace "team-%1$d" {
                  policy = "write"
                  variables {
                    path "nomad/jobs/*" { capabilities = ["read"] }
                  }
                }
                namespace "team-%1$d-*" { policy = "read" }
                """.formatted(n)
                + (n % 50 == 0 ? "namespace \"*\" { policy = \"read\" }\n" : "")
                + (n % 7 == 0 ? "node { policy = \"read\" }\n" : "");
    }

    /** The same series always gives the same tokens, and another gives others. */
    List<Wish> tokens(int series, int count) {
        SplittableRandom random = new SplittableRandom(seed * 1_000_003 + series);
        return IntStream.range(0, count).mapToObj(n -> token(n, random)).toList();
    }

    private Wish token(int n, SplittableRandom random) {
        return new Wish(
                "%s-%s-%s-%d"
                        .formatted(
                                any(TEAMS, random),
                                Integer.toString(random.nextInt(1 << 30), 36),
                                any(JOBS, random),
                                n),
                random.ints(random.nextInt(1, 4), 0, policies)
                        .distinct()
                        .mapToObj(each -> "policy-" + each)
                        .toList(),
                random.nextBoolean() ? any(roles, random) : Map.of(),
                random.nextInt(10) == 0 ? 0 : 30 * random.nextInt(4, 48),
                random.nextInt(5) == 0,
                any(OWNERS, random));
    }

    static <T> T any(List<T> choices, SplittableRandom random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
