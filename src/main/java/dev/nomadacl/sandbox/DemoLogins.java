package dev.nomadacl.sandbox;

import dev.nomadacl.nomad.AuthMethod;
import dev.nomadacl.nomad.AuthSetting;
import dev.nomadacl.nomad.BindingRule;
import dev.nomadacl.nomad.Cluster;
import dev.nomadacl.nomad.Feature;
import dev.nomadacl.nomad.MethodUpdate;
import dev.nomadacl.nomad.Secret;
import dev.nomadacl.nomad.SsoWrites;
import dev.nomadacl.text.Json;
import java.security.KeyPairGenerator;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import reactor.core.publisher.Flux;
import tools.jackson.databind.JsonNode;

/** An auth method for the demo that needs no provider. Its private key is thrown away, so nobody can log in through it. */
final class DemoLogins {
    private static final String METHOD = "pipelines";

    private DemoLogins() {}

    static void fill(SsoWrites writes, Cluster cluster, Secret root) {
        if (!cluster.supports(Feature.JWT)) {
            return;
        }
        writes.putMethod(MethodUpdate.creating(method(cluster), Map.of()), root)
                .thenMany(Flux.just(
                        rule("Releases from the main branch", "value.branch == \"main\"", "role", "release"),
                        rule("Any other branch", "value.branch != \"main\"", "policy", "deploy-staging"),
                        rule("Scheduled runs", "value.trigger == \"schedule\"", "role", "nightly")))
                .concatMap(rule -> writes.putRule(rule, root))
                .blockLast();
    }

    private static AuthMethod method(Cluster cluster) {
        Map<String, JsonNode> config = Map.of(
                AuthSetting.PUBLIC_KEYS.key(), Json.MAPPER.valueToTree(List.of(publicKey())),
                AuthSetting.SIGNING_ALGORITHMS.key(), Json.MAPPER.valueToTree(List.of("ES256")),
                AuthSetting.AUDIENCES.key(), Json.MAPPER.valueToTree(List.of("nomad")),
                AuthSetting.CLAIMS.key(),
                        Json.MAPPER.valueToTree(Map.of("project", "project", "ref", "branch", "event", "trigger")));
        String names = cluster.supports(Feature.TOKEN_NAME_FORMAT) ? "${auth_method_type}-${value.project}" : "";
        return new AuthMethod(
                METHOD, AuthMethod.JWT, "local", Duration.ofMinutes(15), false, names, config, List.of(), 0, 0);
    }

    private static BindingRule rule(String description, String selector, String type, String name) {
        return new BindingRule("", METHOD, description, selector, type, name, 0, 0);
    }

    private static String publicKey() {
        try {
            KeyPairGenerator keys = KeyPairGenerator.getInstance("EC");
            keys.initialize(256);
            String body = Base64.getMimeEncoder(64, new byte[] {'\n'})
                    .encodeToString(keys.generateKeyPair().getPublic().getEncoded());
            return "-----BEGIN PUBLIC KEY-----\n" + body + "\n-----END PUBLIC KEY-----\n";
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
