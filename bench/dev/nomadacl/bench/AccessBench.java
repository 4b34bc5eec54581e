package dev.nomadacl.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.NomadAdmin;
import dev.nomadacl.testing.Rig;
import dev.nomadacl.testing.WebUser;
import dev.nomadacl.text.Json;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * "Who can", the impact of an edit and the overview, with 100,000 tokens, 500 policies and 100 roles. Each token gets its
 * grants at random, so that hardly any two share them, and each request follows the making of a token.
 */
final class AccessBench {
    private static final int TOKENS = 100_000;
    private static final int POLICIES = 500;
    private static final int ROLES = 100;
    private static final int WARM_UP = 15;
    private static final int RUNS = 11;

    private AccessBench() {}

    static void run(Report report) {
        try (Lab lab = new Lab()) {
            fill(lab);
            lab.start("-Xmx256m");
            String filter = "/v1/acl/tokens?filter=" + Api.encode("Name matches \"worker-777\"");
            double nomad = Report.medianMillis(7, () -> lab.rig().admin().call("GET", filter, null));
            report.figure("Nomad's own filter query", nomad, "ms");
            requests(lab).forEach((what, request) -> {
                report.figure(what + ", the first time", Report.millis(request), "ms");
                IntStream.range(0, WARM_UP).forEach(run -> request.run());
                double millis = Report.median(RUNS, () -> {
                    lab.rig().client(Rig.unique("fresh"), "policy-1");
                    return Report.millis(request);
                });
                report.figure("  then, just after a token was made", millis, "ms");
                report.atLeast("  sooner than Nomad's filter by", nomad / millis, 1);
            });
        }
    }

    private static Map<String, Runnable> requests(Lab lab) {
        Api api = lab.api();
        WebUser user = WebUser.signedIn(lab.console().address(), lab.rig().operatorSecret());
        Map<String, Runnable> requests = new LinkedHashMap<>();
        requests.put("The overview page", () -> user.get("/").expect(200));
        requests.put(
                "Who can exec in one namespace, as a page",
                () -> user.get("/access?ask=namespace:alloc-exec&name=team-7").expect(200));
        requests.put(
                "Who can read a job, by API",
                () -> someIn(api.get("/access/who?scope=namespace&name=prod&capability=read-job"), "/total"));
        requests.put(
                "The impact of editing a policy",
                () -> someIn(
                        api.call(
                                "PATCH",
                                "/policies/policy-7?dryRun=true",
                                Map.of("rules", rules(7).replace("\"write\"", "\"read\""))),
                        "/impact/affected"));
        requests.put(
                "The impact of deleting a policy with a * rule",
                () -> someIn(api.call("DELETE", "/policies/policy-50?dryRun=true", null), "/impact/affected"));
        requests.put(
                "The impact of deleting a role",
                () -> someIn(api.call("DELETE", "/roles/role-7?dryRun=true", null), "/impact/affected"));
        return requests;
    }

    private static void someIn(Api.Reply reply, String count) {
        assertThat(reply.expect(200).json().at(count).asInt()).isPositive();
    }

    private static void fill(Lab lab) {
        NomadAdmin admin = lab.rig().admin();
        IntStream.range(0, POLICIES).forEach(n -> admin.createPolicy("policy-" + n, rules(n)));
        List<String> roleIds = IntStream.range(0, ROLES)
                .mapToObj(n -> admin.createRole(
                                "role-" + n, "policy-" + n, "policy-" + (n + 100), "policy-" + (n * 3 + 200))
                        .path("ID")
                        .asString())
                .toList();
        lab.bare().create(TOKENS, 32, n -> token(n, roleIds));
    }

    private static String token(int n, List<String> roleIds) {
        SplittableRandom random = new SplittableRandom(n);
        return Json.write(Map.of(
                "Name",
                "worker-" + n,
                "Type",
                "client",
                "Policies",
                random.ints(1 + n % 3, 0, POLICIES)
                        .distinct()
                        .mapToObj(each -> "policy-" + each)
                        .toList(),
                "Roles",
                n % 2 == 0 ? List.of(Map.of("ID", roleIds.get(random.nextInt(ROLES)))) : List.of(),
                "ExpirationTTL",
                n % 10 == 0 ? 0 : Duration.ofHours(2 + n % 22).toNanos()));
    }

    private static String rules(int n) {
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
}
