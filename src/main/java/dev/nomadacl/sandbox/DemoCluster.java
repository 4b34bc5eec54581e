package dev.nomadacl.sandbox;

import static java.util.Objects.requireNonNull;

import dev.nomadacl.nomad.Cluster;
import dev.nomadacl.nomad.Feature;
import dev.nomadacl.nomad.NomadHttp;
import dev.nomadacl.nomad.NomadReads;
import dev.nomadacl.nomad.NomadSettings;
import dev.nomadacl.nomad.NomadWrites;
import dev.nomadacl.nomad.Policy;
import dev.nomadacl.nomad.Role;
import dev.nomadacl.nomad.Secret;
import dev.nomadacl.nomad.SsoWrites;
import dev.nomadacl.nomad.TokenSpec;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Function;
import reactor.core.publisher.Flux;

/** Fills a sandbox with what a small company's cluster might hold, untidy parts included. */
public record DemoCluster(Secret consoleSecret, Secret operatorSecret) {
    private static final List<String> SERVICES = List.of(
            "billing", "checkout", "search", "catalog", "mailer", "ledger", "gateway", "reports", "ingest", "identity");

    private static final List<Policy> POLICIES = List.of(
            policy("readonly", "Read jobs and nodes everywhere", """
                    namespace "*" {
                      policy = "read"
                    }

                    node {
                      policy = "read"
                    }
                    """),
            policy("deploy-staging", "Run and debug jobs in staging", """
                    namespace "staging" {
                      policy = "write"
                    }
                    """),
            policy("deploy-prod", "Submit jobs to production, without a shell", """
                    namespace "prod" {
                      policy       = "read"
                      capabilities = ["submit-job", "dispatch-job", "read-logs"]
                    }
                    """),
            policy("oncall", "Debug production and drain nodes", """
                    namespace "prod" {
                      policy       = "read"
                      capabilities = ["alloc-exec", "alloc-lifecycle", "read-logs", "read-fs"]
                    }

                    node {
                      policy = "write"
                    }
                    """),
            policy("autoscaler", "Scale any job", """
                    namespace "*" {
                      policy = "scale"
                    }
                    """),
            policy("metrics", "Scrape agents", """
                    agent {
                      policy = "read"
                    }
                    """),
            policy("console-auditor", "Read everything in the ACL console", ""));

    public static DemoCluster fill(LocalNomad nomad) {
        Secret root = new Secret(nomad.bootstrapSecret());
        try (NomadHttp http = new NomadHttp(NomadSettings.of(nomad.address(), root), failed -> {})) {
            NomadWrites writes = new NomadWrites(http);
            Cluster cluster = requireNonNull(new NomadReads(http).cluster().block());
            Flux.fromIterable(POLICIES)
                    .concatMap(policy -> writes.putPolicy(policy, root))
                    .blockLast();
            Map<String, String> roleIds =
                    requireNonNull(Flux.fromIterable(cluster.supports(Feature.ROLES) ? roles() : List.of())
                            .concatMap(role -> writes.putRole(role, root))
                            .collectMap(Role::name, Role::id)
                            .block());
            Function<String, Secret> manager = name -> requireNonNull(
                            writes.createToken(new TokenSpec(name, true, List.of(), List.of(), null, null), root)
                                    .block())
                    .secret();
            DemoCluster demo = new DemoCluster(manager.apply("acl-console"), manager.apply("demo-operator"));
            Flux.fromIterable(tokens(cluster, roleIds))
                    .flatMap(spec -> writes.createToken(spec, root), 8)
                    .blockLast();
            DemoLogins.fill(new SsoWrites(http), cluster, root);
            return demo;
        }
    }

    private static List<Role> roles() {
        return List.of(
                new Role("", "developer", "Everyday work", List.of("readonly", "deploy-staging"), 0, 0),
                new Role("", "release", "Release pipelines", List.of("deploy-prod", "deploy-staging"), 0, 0),
                new Role("", "sre", "The on-call rota", List.of("oncall", "readonly", "deploy-prod"), 0, 0));
    }

    private static List<TokenSpec> tokens(Cluster cluster, Map<String, String> roleIds) {
        List<TokenSpec> tokens = new ArrayList<>();
        BiFunction<String, List<String>, TokenSpec> client = (name, grants) -> {
            List<String> roles =
                    grants.stream().map(roleIds::get).filter(Objects::nonNull).toList();
            List<String> policies =
                    grants.stream().filter(grant -> !roleIds.containsKey(grant)).toList();
            return new TokenSpec(name, false, policies, roles, cluster.regions().usual(), null);
        };
        for (int n = 1; n <= 160; n++) {
            tokens.add(lasting(
                    client.apply("ci-runner-%03d".formatted(n), List.of("deploy-staging")), 2 + n * 3, cluster));
        }
        for (int n = 1; n <= 60; n++) {
            tokens.add(
                    lasting(client.apply("workstation-%02d".formatted(n), List.of("developer")), 24 + n * 11, cluster));
        }
        for (String service : SERVICES) {
            tokens.add(lasting(client.apply("release-" + service, List.of("release")), 30 * 24, cluster));
            tokens.add(lasting(client.apply("oncall-" + service, List.of("sre")), 12, cluster));
            tokens.add(client.apply("dashboard-" + service, List.of("readonly", "metrics")));
            tokens.add(client.apply("vault-" + service + "-deployer", List.of("deploy-prod")));
            tokens.add(lasting(
                    client.apply("autoscaler-" + service, List.of("autoscaler")).asGlobal(), 60 * 24, cluster));
        }
        tokens.add(client.apply("legacy-jenkins", List.of("jenkins-deploy")));
        tokens.add(lasting(client.apply("compliance-export", List.of("console-auditor")), 90 * 24, cluster));
        tokens.add(new TokenSpec("terraform", true, List.of(), List.of(), null, null));
        Collections.shuffle(tokens, new Random(1));
        return tokens;
    }

    private static TokenSpec lasting(TokenSpec spec, int hours, Cluster cluster) {
        Duration lifetime = cluster.supports(Feature.EXPIRY) ? Duration.ofHours(hours) : null;
        return new TokenSpec(spec.name(), spec.management(), spec.policies(), spec.roleIds(), spec.region(), lifetime);
    }

    private static Policy policy(String name, String description, String rules) {
        return new Policy(name, description, rules, null, 0, 0);
    }
}
