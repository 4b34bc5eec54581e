package dev.nomadacl.change;

import static dev.nomadacl.testing.Agreement.eventually;
import static dev.nomadacl.testing.Agreement.values;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.testing.NomadAdmin;
import dev.nomadacl.testing.Rig;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Makes, changes and removes each kind of object past the console, and checks what the log says of it. */
final class OutsideEdits {

    private static final String CLIENT_SECRET = "marker-of-the-client-secret";

    private OutsideEdits() {}

    static void ofTokensAndPolicies(Rig rig) {
        String accessor = rig.client("stranger", "readonly").path("AccessorID").asString();
        write(
                rig,
                "POST",
                "token/" + accessor,
                Map.of("AccessorID", accessor, "Name", "stranger", "Type", "management"));
        write(rig, "DELETE", "token/" + accessor, null);
        assertStory(rig, "token", accessor, "revoke", "type", "client", "management");

        write(rig, "POST", "policy/foreign", Map.of("Name", "foreign", "Rules", "node { policy = \"read\" }"));
        write(rig, "POST", "policy/foreign", Map.of("Name", "foreign", "Rules", "node { policy = \"write\" }"));
        write(rig, "DELETE", "policy/foreign", null);
        assertStory(
                rig,
                "policy",
                "foreign",
                "delete",
                "rules",
                "node { policy = \"read\" }",
                "node { policy = \"write\" }");
    }

    static void ofRoles(Rig rig) {
        String id = rig.admin().createRole("foreign", "readonly").path("ID").asString();
        write(
                rig,
                "POST",
                "role/" + id,
                Map.of("ID", id, "Name", "foreign", "Policies", List.of(Map.of("Name", "deploy"))));
        write(rig, "DELETE", "role/" + id, null);
        assertStory(rig, "role", id, "delete", "policies/0", "readonly", "deploy");
    }

    /** The method is changed while the stream is down, so that its before comes from an event and its after from a read. */
    static void ofSso(Rig rig) {
        write(rig, "POST", "auth-method", method("first"));
        String id = write(rig, "POST", "binding-rule", rule("", "readonly"))
                .path("ID")
                .asString();
        write(rig, "POST", "binding-rule/" + id, rule(id, "deploy"));
        write(rig, "DELETE", "binding-rule/" + id, null);
        assertStory(rig, "binding-rule", id, "delete", "bindName", "readonly", "deploy");

        rig.proxy().down();
        write(rig, "POST", "auth-method/corp", method("second"));
        rig.proxy().up();
        eventually(() -> assertThat(story(rig, "auth-method", "corp")).hasSize(2));
        write(rig, "DELETE", "auth-method/corp", null);
        assertStory(rig, "auth-method", "corp", "delete", "config/OIDCClientID", "first", "second");

        rig.stop();
        try (Stream<Path> files = Files.walk(rig.data())) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertThat(Files.readString(file, StandardCharsets.ISO_8859_1).contains(CLIENT_SECRET))
                        .as("%s", file)
                        .isFalse();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Map<String, ?> method(String clientId) {
        return Map.of(
                "Name",
                "corp",
                "Type",
                "OIDC",
                "TokenLocality",
                "local",
                "MaxTokenTTL",
                "10m",
                "Config",
                Map.of(
                        "OIDCDiscoveryURL",
                        "https://sso.invalid",
                        "OIDCClientID",
                        clientId,
                        "OIDCClientSecret",
                        CLIENT_SECRET,
                        "ClockSkewLeeway",
                        "90s",
                        "AllowedRedirectURIs",
                        List.of("https://console.invalid/back")));
    }

    private static Map<String, ?> rule(String id, String policy) {
        return Map.of("ID", id, "AuthMethod", "corp", "BindType", "policy", "BindName", policy);
    }

    private static JsonNode write(Rig rig, String method, String path, @Nullable Object body) {
        NomadAdmin.Reply reply = rig.admin().call(method, "/v1/acl/" + path, body);
        assertThat(reply.status()).as("%s", reply).isEqualTo(200);
        return reply.body();
    }

    private static void assertStory(
            Rig rig, String kind, String id, String lastVerb, String field, String was, String became) {
        eventually(() -> assertThat(values(story(rig, kind, id), "action"))
                .containsExactly(kind + ".create", kind + ".update", kind + "." + lastVerb));
        List<JsonNode> events = story(rig, kind, id);
        assertThat(values(events, "source")).containsOnly("outside");
        assertThat(values(events, "actor/accessorId")).isEmpty();
        assertThat(values(events, "before/" + field)).containsExactly(was, became);
        assertThat(values(events, "after/" + field)).containsExactly(was, became);
        if (kind.equals("auth-method")) {
            assertThat(events.get(1).path("before").toString().replace(was, became))
                    .isEqualTo(events.get(1).path("after").toString());
        }
    }

    private static List<JsonNode> story(Rig rig, String kind, String id) {
        return rig.api().audit("source:outside").stream()
                .filter(event -> event.at("/target/type").asString("").equals(kind)
                        && event.at("/target/id").asString("").equals(id))
                .toList();
    }
}
