package dev.nomadacl.signin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nomadacl.sandbox.LocalNomad;
import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.NomadBinaries;
import dev.nomadacl.testing.Rig;
import dev.nomadacl.testing.WebUser;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.web.util.UriUtils;
import tools.jackson.databind.JsonNode;

class SigninTest {
    private final Rig rig = Rig.shared();
    private final URI console = rig.console().address();

    @Test
    void landsOnThePageThatWasAskedFor() {
        WebUser user = new WebUser(console);
        String asked = "/tokens?q=a%20%7Bb%7D&sort=name";
        assertThat(user.get(asked).expect(303).header("Location"))
                .isEqualTo("/login?next=" + UriUtils.encode(asked, UTF_8));
        Api.Reply signedIn = user.post("/login", "token=+" + rig.operatorSecret() + "%0A&next=" + Api.encode(asked));
        assertThat(signedIn.expect(303).header("Location")).isEqualTo(asked);
        user.get(asked).expect(200);
    }

    @Test
    void anHtmxRequestLeadsBackToItsPageRatherThanItsFragment() {
        Api.Reply reply = new WebUser(console)
                .get("/tokens/choices?key=type", "HX-Request", "true", "HX-Current-URL", console + "/tokens?q=x");
        assertThat(reply.header("HX-Redirect")).isEqualTo("/login?next=%2Ftokens%3Fq%3Dx");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"//other.example", "/\\other.example", "https://other.example", "/\t/other.example", "/a\r\nX: y"
            })
    void neverLandsOnAnotherSite(String next) {
        Api.Reply reply =
                new WebUser(console).post("/login", "token=" + rig.operatorSecret() + "&next=" + Api.encode(next));
        assertThat(reply.header("Location")).isEqualTo("/");
    }

    @Test
    void aOneTimeTokenWorksOnce() {
        String oneTime = rig.admin()
                .call("POST", "/v1/acl/token/onetime", null)
                .body()
                .at("/OneTimeToken/OneTimeSecretID")
                .asString();
        WebUser.signedIn(console, oneTime).get("/tokens").expect(200);
        assertThat(new WebUser(console)
                        .post("/login", "oneTime=true&token=" + oneTime)
                        .expect(401)
                        .text())
                .contains("has been used")
                .doesNotContain(oneTime);
    }

    @Test
    void cookiesAreSafeAndTheSessionIsUselessWithoutItsKey() {
        WebUser user = new WebUser(console);
        List<String> cookies =
                user.post("/login", "token=" + rig.operatorSecret()).headers().allValues("Set-Cookie");
        assertThat(cookies)
                .hasSize(2)
                .allSatisfy(cookie -> assertThat(cookie)
                        .containsIgnoringCase("HttpOnly")
                        .contains("SameSite=Lax")
                        .doesNotContain(rig.operatorSecret()));
        user.forgetCookie("CONSOLE_KEY");
        user.get("/tokens").expect(303);
    }

    @Test
    void pagesCarryAStrictPolicyAndAreNotCached() {
        Api.Reply page = WebUser.signedIn(console, rig.operatorSecret()).get("/tokens");
        assertThat(page.header("Content-Security-Policy"))
                .contains("default-src 'none'", "frame-ancestors 'none'")
                .doesNotContain("unsafe");
        assertThat(page.header("Cache-Control")).contains("no-store");
    }

    @Test
    void aChangeNeedsTheCsrfTokenAndTheSameOrigin() {
        WebUser user = WebUser.signedIn(console, rig.operatorSecret());
        user.call("POST", "/logout", "").expect(403);
        user.post("/logout", "", "Sec-Fetch-Site", "same-site").expect(403);
        user.get("/tokens").expect(200);
    }

    @Test
    void theApiTakesEitherHeaderAndNoCookie() {
        rig.api()
                .anonymous()
                .with("Authorization", "Bearer " + rig.operatorSecret())
                .get("/tokens")
                .expect(200);
        Api.Reply byCookie = WebUser.signedIn(console, rig.operatorSecret())
                .get("/api/v1/tokens")
                .expect(401);
        assertThat(byCookie.header("Content-Type")).isEqualTo("application/problem+json");
    }

    @Test
    void signingInAndOutIsRecorded() {
        JsonNode token = rig.manager(Rig.unique("visitor"));
        WebUser user = WebUser.signedIn(console, token.path("SecretID").asString());
        user.post("/logout", "").expect(303);
        user.get("/tokens").expect(303);
        assertThat(rig.api()
                        .audit("action:session actor:"
                                + token.path("AccessorID").asString()))
                .extracting(event -> event.path("action").asString() + " "
                        + event.path("source").asString() + " "
                        + event.at("/actor/address").asString())
                .containsExactly("session.signin ui 127.0.0.1", "session.signout ui 127.0.0.1");
    }

    @Test
    void aRevokedOperatorIsOutAtTheNextClick() {
        JsonNode token = rig.manager(Rig.unique("leaver"));
        WebUser user = WebUser.signedIn(console, token.path("SecretID").asString());
        rig.admin().deleteToken(token.path("AccessorID").asString());
        user.get("/tokens").expect(303);
        rig.api().as(token.path("SecretID").asString()).get("/tokens").expect(401);
    }

    @Test
    void anAuditorByRoleIsOneOnlyWhileTheRoleExists() {
        String role = rig.admin()
                .createRole(Rig.unique("auditors"), "console-auditor")
                .path("ID")
                .asString();
        JsonNode token = rig.admin()
                .createToken(Map.of("Name", "by role", "Type", "client", "Roles", List.of(Map.of("ID", role))));
        Api auditor = rig.api().as(token.path("SecretID").asString());
        auditor.get("/tokens").expect(200);
        rig.admin().call("DELETE", "/v1/acl/role/" + role, null);
        auditor.get("/tokens").expect(403);
        assertThat(rig.api()
                        .audit("outcome:denied actor:"
                                + token.path("AccessorID").asString()))
                .hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.4.9", "1.9.7", "1.11.3"})
    void anExpiredTokenIsRefusedWhateverNomadAnswers(String version) {
        try (Rig own = new Rig(LocalNomad.start(NomadBinaries.of(version), "acl { token_min_expiration_ttl = \"1s\" }"))
                .start()) {
            JsonNode token = own.admin().createToken(Map.of("Type", "management", "ExpirationTTL", 1_000_000_000L));
            Instant expiry = Instant.parse(token.path("ExpirationTime").asString());
            await().until(() -> Instant.now().isAfter(expiry));
            for (String wrong : List.of(
                    token.path("SecretID").asString(), token.path("AccessorID").asString(), "anonymous")) {
                own.api().as(wrong).get("/tokens").expect(401);
            }
        }
    }

    @Test
    void wrongTokensAreLimitedWithoutLockingOutAConfirmedOne() {
        try (Rig own = Rig.standard().start()) {
            WebUser user = WebUser.signedIn(own.console().address(), own.operatorSecret());
            for (int i = 0; i < Attempts.LIMIT; i++) {
                own.api().as(UUID.randomUUID().toString()).get("/tokens").expect(401);
            }
            assertThat(own.api()
                            .as(UUID.randomUUID().toString())
                            .get("/tokens")
                            .expect(429)
                            .header("Retry-After"))
                    .isEqualTo("60");
            new WebUser(own.console().address())
                    .post("/login", "token=" + UUID.randomUUID())
                    .expect(429);
            user.get("/tokens").expect(200);
            WebUser.signedIn(own.console().address(), own.operatorSecret());
            assertThat(own.api().audit("action:session.signin outcome:denied")).hasSizeBetween(1, 3);
        }
    }

    @Test
    void oneTokenCannotFillTheSessionStore() {
        String secret =
                rig.client(Rig.unique("eager"), "readonly").path("SecretID").asString();
        WebUser user = new WebUser(console);
        for (int i = 0; i < Attempts.LIMIT; i++) {
            user.post("/login", "token=" + secret).expect(303);
        }
        user.post("/login", "token=" + secret).expect(429);
        await().untilAsserted(() -> assertThat(
                        rig.api().audit("action:session.signin outcome:denied").toString())
                .contains("Too many sign-ins"));
    }

    @Test
    void aStrangersFormIsReadOnlyIfItIsSmallAndWellFormed() {
        WebUser stranger = new WebUser(console);
        stranger.post("/login", "token=%zz").expect(400);
        assertThat(stranger.post("/login", "token=" + "x".repeat(100_000))
                        .expect(303)
                        .header("Location"))
                .isEqualTo("/login");
    }

    @Test
    void anIdleSessionEnds() {
        try (Rig own =
                Rig.standard().with("server.reactive.session.timeout", "1s").start()) {
            WebUser user = WebUser.signedIn(own.console().address(), own.operatorSecret());
            await().pollInterval(Duration.ofMillis(1_200))
                    .until(() -> user.get("/tokens").status() == 303);
        }
    }
}
