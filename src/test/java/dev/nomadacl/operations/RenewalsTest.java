package dev.nomadacl.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.inventory.InventorySync;
import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.NomadAdmin;
import dev.nomadacl.testing.Pki;
import dev.nomadacl.testing.Rig;
import dev.nomadacl.testing.WebUser;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Files are replaced under a console that is never restarted. */
class RenewalsTest {
    private static final Duration PATIENCE = Duration.ofSeconds(40);

    @TempDir
    private Path folder;

    @Test
    void theClusterMovesToAnotherAuthority() throws IOException {
        Pki first = Pki.create(folder);
        Pki second = Pki.create(folder);
        try (Rig rig = Rig.standard().overMutualTls(first).start()) {
            NomadAdmin admin = second.protect(rig.nomad());
            await().atMost(PATIENCE)
                    .untilAsserted(
                            () -> assertThat(rig.api().get("/batches").status()).isEqualTo(503));

            first.replaceWith(second);

            admin.createToken(Map.of("Name", "after", "Type", "management"));
            await().atMost(PATIENCE)
                    .untilAsserted(() -> assertThat(
                                    rig.api().tokens("after").path("total").asInt())
                            .isOne());
            assertThat(rig.api().create(Map.of("name", "new", "policies", "readonly", "ttl", "1h")))
                    .hasSize(1);
        }
    }

    @Test
    void theGuardAndTheStreamFollowTheTokenFile() throws IOException {
        try (Rig rig = Rig.standard()) {
            Path file =
                    Files.writeString(folder.resolve("token"), rig.settings().remove("NOMAD_TOKEN") + "\n");
            rig.with("NOMAD_TOKEN_FILE", file.toString()).start();
            JsonNode renewed = rig.manager("renewed");

            Files.writeString(
                    file, rig.client("too-weak", "readonly").path("SecretID").asString());
            await().during(Duration.ofSeconds(3))
                    .until(() -> rig.api()
                                    .call("DELETE", "/tokens/" + rig.consoleAccessor(), null)
                                    .status()
                            == 409);
            Files.writeString(file, renewed.path("SecretID").asString());

            await().atMost(PATIENCE)
                    .until(() -> rig.api()
                                    .call("DELETE", "/tokens/" + rig.consoleAccessor(), null)
                                    .status()
                            != 409);
            assertThat(rig.inNomad("console")).isEmpty();
            rig.api()
                    .call("DELETE", "/tokens/" + renewed.path("AccessorID").asString(), null)
                    .expect(409);
            rig.client("outside", "readonly");
            await().until(() -> rig.console()
                    .bean(Inventory.class)
                    .tokens()
                    .anyMatch(token -> token.name().equals("outside")));
            assertThat(rig.console().bean(InventorySync.class).trouble()).isNull();

            String old = rig.client("rotated", "readonly").path("AccessorID").asString();
            rig.api()
                    .secrets(rig.api()
                            .run(Map.of("rotate", List.of(old), "overlap", "1s"))
                            .path("id")
                            .asString());
            await().until(() -> !rig.inNomad("rotated").contains(old));
        }
    }

    @Test
    void httpsIsServedWithSecureCookiesAndARenewedCertificate() throws Exception {
        Pki first = Pki.create(folder);
        Pki second = Pki.create(folder);
        try (Rig rig = Rig.standard()
                .with("console.tls.cert", first.serverCertificate().toString())
                .with("console.tls.key", first.serverKey().toString())
                .start()) {
            URI login = rig.console().address().resolve("/login");

            assertThat(cookiesOfASignIn(first.client(), login, rig.operatorSecret()))
                    .hasSize(3)
                    .allSatisfy(cookie -> assertThat(cookie).containsIgnoringCase("; Secure"));

            first.replaceWith(second);
            HttpClient trustingTheSecond = second.client();
            await().atMost(PATIENCE)
                    .ignoreExceptions()
                    .until(() -> !cookiesOfASignIn(trustingTheSecond, login, rig.operatorSecret())
                            .isEmpty());
        }
    }

    private static List<String> cookiesOfASignIn(HttpClient http, URI login, String secret) throws Exception {
        HttpResponse<String> page =
                http.send(HttpRequest.newBuilder(login).build(), HttpResponse.BodyHandlers.ofString());
        String csrfCookie = page.headers().firstValue("Set-Cookie").orElseThrow();
        HttpRequest form = HttpRequest.newBuilder(login)
                .header("Cookie", csrfCookie.substring(0, csrfCookie.indexOf(';')))
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString(
                        "token=" + secret + "&_csrf=" + Api.encode(WebUser.csrfIn(page.body()))))
                .build();
        HttpHeaders signedIn =
                http.send(form, HttpResponse.BodyHandlers.discarding()).headers();
        return Stream.concat(Stream.of(csrfCookie), signedIn.allValues("Set-Cookie").stream())
                .toList();
    }
}
