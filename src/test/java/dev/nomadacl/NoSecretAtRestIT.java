package dev.nomadacl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.JarConsole;
import dev.nomadacl.testing.Rig;
import dev.nomadacl.testing.WebUser;
import dev.nomadacl.text.Uuids;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Pastes live secrets into every box and URL, then looks for them wherever the console writes. */
class NoSecretAtRestIT {
    @Test
    void noSecretReachesTheDataFolderTheOutputOrAnExport() throws IOException {
        try (Rig rig = Rig.standard();
                JarConsole console = JarConsole.on(rig)) {
            Api api = console.api(rig.operatorSecret());
            List<JsonNode> made =
                    api.create(Map.of("name", "made-{n}", "count", 200, "policies", "readonly", "ttl", "1h"));
            String pasted = made.get(0).path("secretId").asString();
            String accessor = made.get(1).path("accessorId").asString();
            Set<String> secrets = new HashSet<>(List.of(
                    rig.operatorSecret(),
                    rig.nomad().bootstrapSecret(),
                    rig.settings().get("NOMAD_TOKEN").toString()));
            made.forEach(row -> secrets.add(row.path("secretId").asString()));

            List<String> replies = new ArrayList<>();
            for (String spelling : List.of(pasted, pasted.toUpperCase(Locale.ROOT))) {
                replies.addAll(misuseTheApi(api, spelling, accessor));
                misuseThePages(WebUser.signedIn(console.address(), rig.operatorSecret()), spelling);
                misuseThePages(WebUser.signedIn(console.address(), pasted), spelling);
            }
            String named =
                    rig.client("oops " + pasted, "readonly").path("AccessorID").asString();
            api.call("DELETE", "/tokens/" + named, null).expect(204);
            assertThat(rig.admin().self(pasted).path("Name").asString()).isEqualTo("made-1");

            String log = api.get("/audit/export?format=jsonl").text()
                    + api.get("/audit/export?format=csv").text();
            console.kill();

            assertThat(log).contains(accessor, Uuids.MASK);
            assertThat(stored(rig.data()))
                    .as("the search below can see what is stored")
                    .contains(accessor);
            Map.of(
                            "replies",
                            replies.toString(),
                            "audit log",
                            log,
                            "output",
                            console.output(),
                            "data folder",
                            stored(rig.data()))
                    .forEach((where, text) ->
                            assertThat(Uuids.in(text)).as(where).doesNotContainAnyElementsOf(secrets));
        }
    }

    private static List<String> misuseTheApi(Api api, String secret, String accessor) {
        Map<String, Object> row =
                Map.of("name", "fine", "policies", "readonly", "ttl", "1h", "owner", secret, "note", "see " + secret);
        String batch = api.with("Idempotency-Key", secret)
                .run(Map.of("create", List.of(row), "reason", secret))
                .path("id")
                .asString();
        return Stream.of(
                        api.get("/tokens?q=" + secret),
                        api.get("/tokens?sort=" + secret),
                        api.get("/tokens/export?q=" + secret),
                        api.get("/tokens/" + secret).expect(404),
                        api.get("/batches/" + secret).expect(404),
                        api.get("/" + secret).expect(404),
                        api.get("/audit/export?format=csv&q=" + secret),
                        api.get("/batches/" + batch),
                        api.call("DELETE", "/tokens/" + secret, null).expect(404),
                        api.call("PATCH", "/tokens/" + accessor, Map.of("name", secret))
                                .expect(422),
                        api.call("PATCH", "/tokens/" + accessor, Map.of("note", secret + "!", "reason", secret))
                                .expect(200),
                        api.call("PATCH", "/tokens/" + accessor, Map.of(secret, 1))
                                .expect(422),
                        api.post("/tokens/lookup", Map.of("secret", secret)).expect(200),
                        api.post("/batches", Map.of("revoke", List.of(secret))).expect(422),
                        api.post("/batches", Map.of("rotate", List.of(secret), "overlap", secret))
                                .expect(422),
                        api.post("/batches", "name,policies,ttl\n" + secret + ",readonly,1h")
                                .expect(422),
                        api.post(
                                        "/batches",
                                        "name,policies,roles,ttl,type\nx,"
                                                + String.join(",", Collections.nCopies(4, secret)))
                                .expect(422),
                        api.post("/batches", "{\"revoke\": [" + secret).expect(422),
                        api.post("/batches/" + batch + "/rollback?reason=" + secret, null)
                                .expect(202))
                .map(Api.Reply::text)
                .toList();
    }

    private static void misuseThePages(WebUser user, String secret) {
        for (String path : List.of(
                "/tokens?q=",
                "/tokens/",
                "/audit?q=",
                "/audit/",
                "/batches/",
                "/",
                "/assets/",
                "/tokens/bulk?do=revoke&accessor=")) {
            assertThat(user.get(path + secret).status()).as(path).isLessThan(500);
        }
        user.get("/tokens/" + secret.replace("-", "%2D"));
        user.post("/tokens/bulk", "do=revoke&accessor=" + secret);
        user.post("/batches", "draft=" + secret + "&reason=" + secret);
        user.call("POST", "/tokens/" + secret, "");
    }

    private static String stored(Path folder) throws IOException {
        StringBuilder all = new StringBuilder();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                all.append(Files.readString(file, StandardCharsets.ISO_8859_1));
            }
        }
        return all.toString();
    }
}
