package dev.nomadacl.signin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.Fault;
import dev.nomadacl.testing.Methods;
import dev.nomadacl.testing.Provider;
import dev.nomadacl.testing.Recorded;
import dev.nomadacl.testing.Request;
import dev.nomadacl.testing.Rig;
import dev.nomadacl.testing.WebUser;
import dev.nomadacl.text.Json;
import java.time.Duration;
import java.util.Base64;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.LoggerFactory;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import tools.jackson.databind.JsonNode;

/** Logins through a provider, on a Nomad that checks the state and names the person, and on one that does neither. */
@ParameterizedClass
@ValueSource(strings = {"1.11.3", "1.6.3"})
@ExtendWith(OutputCaptureExtension.class)
class LoginsTest {
    private static final String CLIENT_SECRET = "marker-client-secret";
    private static final String FORWARDED = "X-Forwarded-For";

    private static Provider provider;
    private static Rig rig;
    private static String oidc;
    private static String jwt;

    @Parameter
    private String version;

    private final WebUser browser = new WebUser(rig.console().address());

    @BeforeParameterizedClassInvocation
    static void start(String version) {
        provider = new Provider();
        rig = Rig.on(version).with("console.trusted-proxies", "127.0.0.1").start();
        assertThat(new WebUser(rig.console().address()).get("/login").text()).doesNotContain("Continue with");
        oidc = Methods.create(rig, "OIDC", config(), Map.of("Name", "work", "Default", true));
        Methods.bind(rig, oidc, "admins in list.groups", "management", "");
        Methods.bind(rig, oidc, "staff in list.groups", "policy", "readonly");
        Map<String, ?> keys = Map.of(
                "JWKSURL", provider.issuer() + "/jwks",
                "BoundAudiences", List.of("nomad"),
                "ClaimMappings", Map.of("email", "email", "ref", "branch"));
        jwt = Methods.create(rig, "JWT", keys, Map.of());
        Methods.bind(rig, jwt, "value.branch == main", "policy", "deploy");
    }

    @AfterParameterizedClassInvocation
    static void stop() {
        rig.close();
        provider.close();
    }

    @AfterEach
    void mend() {
        rig.proxy().passAll();
    }

    @Test
    void thePageOffersEachOidcMethodAndTheDefaultFirst() {
        Methods.create(rig, "OIDC", config(), Map.of("Name", "another"));

        assertThat(browser.get("/login").text())
                .containsSubsequence("Continue with work", "Continue with another")
                .doesNotContain(jwt);
    }

    @Test
    void aLoginLeadsToThePageFirstAskedForAndIsRecordedOnceUnderThePersonsName() {
        Api.Reply back = browser.get(wayBack("/tokens?q=x%20y", "first", "admins"));

        assertThat(back.expect(303).header("Location")).isEqualTo("/tokens?q=x%20y");
        assertThat(browser.get("/tokens").expect(200).text()).contains("operator");
        JsonNode token = newestToken();
        String accessor = token.path("AccessorID").asString();
        JsonNode signIn = awaitEvent("action:session.signin", accessor);
        assertThat(signIn.at("/actor/name").asString())
                .isEqualTo(version.equals("1.6.3") ? "OIDC-work" : "OIDC-first@example.com");
        assertThat(signIn.at("/after/authMethod").asString()).isEqualTo(oidc);
        Recorded.about(rig, oidc);
        assertThat(rig.api().audit("action:token.create outcome:success"))
                .filteredOn(event -> event.at("/target/id").asString().equals(accessor))
                .hasSize(1);
    }

    @Test
    void theTokenWorksBeforeTheEventStreamHasToldOfIt() {
        String wayBack = wayBack("/", "early", "staff");
        rig.proxy().silenceStreams();

        browser.get(wayBack).expect(303);

        String own = browser.get("/").header("Location");
        assertThat(own).endsWith(newestToken().path("AccessorID").asString());
        assertThat(browser.get(own).expect(200).text()).contains("readonly");
        rig.proxy().cutConnections();
    }

    @Test
    void onlyTheBrowserThatBeganCanComeBackWithItsOwnStateAndOnlyOnce() {
        String wayBack = wayBack("/", "once", "staff");
        WebUser other = new WebUser(rig.console().address());
        Provider.leave(other, oidc, "/");
        int sent = rig.proxy().count(LoginsTest::completes);

        other.get(wayBack).expect(401);
        new WebUser(rig.console().address()).get(wayBack).expect(401);
        browser.get(wayBack.replace("state=", "state=x")).expect(401);
        browser.get(wayBack).expect(303);
        assertThat(browser.get(wayBack).expect(401).text()).contains("has been used");

        assertThat(rig.proxy().count(LoginsTest::completes)).isEqualTo(sent + 1);
        assertThat(other.get("/").header("Location")).isEqualTo("/login");
    }

    @Test
    void twoTabsGetTheirOwnNonceAndEachLoginItsOwnSession() {
        String first = Provider.leave(browser, oidc, "//elsewhere.example");
        String second = Provider.leave(browser, oidc, "/roles");

        Api.Reply one = browser.get(provider.logIn(first, "tabs", "admins"));
        Api.Reply two = browser.get(provider.logIn(second, "tabs", "admins"));

        assertThat(Provider.parameter(first, "nonce")).hasSize(64).isNotEqualTo(Provider.parameter(second, "nonce"));
        assertThat(List.of(one.header("Location"), two.header("Location"))).containsExactly("/", "/roles");
        assertThat(session(one)).isNotEqualTo(session(two));
    }

    @Test
    void theIssuerIsPassedOn() {
        String iss = provider.issuer();

        browser.get(wayBack("/", "issuer", "staff") + "&iss=" + Api.encode(iss)).expect(303);

        assertThat(rig.proxy().count(call -> completes(call) && call.body().contains("\"Iss\":\"" + iss + "\"")))
                .isOne();
    }

    @Test
    void eachFailureIsExplainedAndRecorded() {
        String state = Provider.parameter(Provider.leave(browser, oidc, "/roles"), "state");
        assertThat(refused("/login/callback?error=access_denied&error_description=unrepeated&state=" + state))
                .contains("did not sign you in (access_denied)", "value=\"/roles\"")
                .doesNotContain("unrepeated");
        assertThat(refused(wayBack("/", "stranger", "guests"))).contains("no binding rule gives you");

        awaitEvent("action:session.signin outcome:denied", "Through work: The identity provider did not");
        awaitEvent("action:session.signin outcome:denied", "Through work: The provider knows you");
    }

    @Test
    void aRedirectUriThatIsNotAllowedIsNamedAsATrustedProxyTellsIt() {
        Api.Reply reply = browser.post(
                "/login/oidc",
                "method=" + oidc,
                "X-Forwarded-Host",
                "acl.example.com:8443",
                "X-Forwarded-Proto",
                "https");

        assertThat(reply.expect(401).text())
                .contains("Add https://acl.example.com:8443/login/callback to the AllowedRedirectURIs of work");
    }

    @Test
    void aProviderThatIsNotThereIsExplained() {
        Map<String, Object> config = config();
        config.put("OIDCDiscoveryURL", rig.nomad().address() + "/v1/nothing");
        String broken = Methods.create(rig, "OIDC", config, Map.of());

        assertThat(browser.post("/login/oidc", "method=" + broken).expect(502).text())
                .contains("discovery document");
    }

    @Test
    void nothingThatAnErrorQuotesIsKept(CapturedOutput log) {
        String wayBack = wayBack("/", "quoted", "staff");
        String signed = provider.jwt("nomad", Map.of());
        String[] hidden = {
            Provider.parameter(wayBack, "code"), Provider.parameter(wayBack, "state"), signed, CLIENT_SECRET
        };
        rig.proxy()
                .faults(call -> call.method().equals("POST")
                        ? Fault.answer(500, "failed to exchange token: invalid_client " + String.join(" ", hidden))
                        : Fault.pass());

        String shown = refused(wayBack)
                + logIn(rig.api(), jwt, signed).expect(401).text()
                + logIn(rig.api(), signed, jwt).expect(401).text();

        awaitEvent("action:nomad.error", "/v1/acl/oidc/complete-auth");
        awaitEvent("action:session.signin source:api", "client ID or secret");
        assertThat(shown).contains("client ID or secret").doesNotContain(hidden);
        assertThat(Methods.everythingStored(rig)).contains("invalid_client").doesNotContain(hidden);
        LoggerFactory.getLogger(getClass()).warn("As Spring quotes it: GET \"{}\"", wayBack);
        assertThat(log.getAll())
                .contains("/login/callback?code=[masked]&state=[masked]")
                .doesNotContain(hidden);
    }

    @Test
    void anAddressThatBeginsTooOftenHasToWait() {
        for (int i = 0; i < Attempts.LIMIT; i++) {
            Provider.leave(browser, oidc, "/", FORWARDED, "192.0.2.1");
        }

        browser.post("/login/oidc", "method=" + oidc, FORWARDED, "192.0.2.1").expect(429);
        Provider.leave(browser, oidc, "/", FORWARDED, "192.0.2.2");
    }

    @Test
    void aJwtGivesATokenThatWorksAndIsRecorded() {
        String signed = provider.jwt("nomad", Map.of("email", "ci@example.com", "ref", "main"));

        Api.Reply reply = logIn(rig.api(), jwt, signed).expect(200);

        String secret = reply.json().path("secretId").asString();
        String accessor = reply.json().path("accessorId").asString();
        assertThat(reply.header("Cache-Control")).contains("no-store");
        assertThat(rig.admin().self(secret).at("/Policies/0").asString()).isEqualTo("deploy");
        rig.api().as(secret).get("/tokens/" + accessor).expect(200);
        assertThat(awaitEvent("action:session.signin source:api", accessor)
                        .at("/after/authMethod")
                        .asString())
                .isEqualTo(jwt);
        assertThat(Methods.everythingStored(rig)).contains(accessor).doesNotContain(secret, signed);
    }

    @Test
    void wrongJwtsAreExplainedAndCountAsWrongTokens() {
        Api api = rig.api().with(FORWARDED, "192.0.2.3");
        Map<String, ?> claims = Map.of("email", "ci@example.com", "ref", "topic");

        assertThat(logIn(api, jwt, provider.jwt("vault", claims)).expect(401).text())
                .contains("audience");
        assertThat(logIn(api, jwt, provider.jwt("nomad", claims)).expect(401).text())
                .contains("no binding rule");
        assertThat(logIn(api, jwt, provider.jwt("nomad", Map.of("exp", 1_000_000_000)))
                        .expect(401)
                        .text())
                .contains("has expired");
        assertThat(logIn(api, oidc, "x").expect(401).text()).contains("no such auth method");
        logIn(api, jwt, "").expect(422);
        logIn(api, jwt, "x".repeat(70_000)).expect(413);
        for (int i = 4; i < Attempts.LIMIT; i++) {
            assertThat(logIn(api, jwt, "x").expect(401).text()).contains("not signed with a key");
        }

        assertThat(logIn(api, jwt, "x").expect(429).header("Retry-After")).isEqualTo("60");
        api.with("X-Nomad-Token", UUID.randomUUID().toString()).get("/tokens").expect(429);
    }

    @Test
    void aWayOnThatIsTooLongIsNotKept() {
        String longest = "/" + "x".repeat(3_999);

        assertThat(browser.get(wayBack(longest, "long", "admins")).header("Location"))
                .isEqualTo(longest);
        assertThat(browser.get(wayBack(longest + "x", "long", "admins")).header("Location"))
                .isEqualTo("/");
    }

    @Test
    void aCallersOwnWordsAreNoOutageAndCount() {
        Api api = rig.api().with(FORWARDED, "192.0.2.4");
        List<String> words = List.of("No cluster leader", "x509:", "fetching keys", "too many auth requests");

        for (int i = 0; i < Attempts.LIMIT / 2; i++) {
            String word = words.get(i % words.size());
            String header = Base64.getUrlEncoder()
                    .withoutPadding()
                    .encodeToString(Json.write(Map.of("alg", word)).getBytes(UTF_8));
            assertThat(logIn(api, word, "x").expect(401).text()).contains("no such auth method");
            logIn(api, jwt, header + ".e30.AAAA").expect(401);
        }

        logIn(api, jwt, "x").expect(429);
        assertThat(rig.proxy().count(call -> call.body().contains("No cluster leader")))
                .isZero();
    }

    @Test
    void aBurstOfLoginsTakesTurnsAndLeavesConnectionsForTheRest() {
        String signed = provider.jwt("nomad", Map.of("email", "burst@example.com", "ref", "main"));

        assertThat(burst(rig.api(), signed)).containsOnly(200);
    }

    @Test
    void aBurstOfWrongJwtsIsCutShortWhileItWaits() {
        assertThat(burst(rig.api().with(FORWARDED, "192.0.2.5"), "x")).containsOnly(401, 429);
    }

    /** The statuses of more logins than there are connections, none of which Nomad answers until a page was served. */
    private static List<Integer> burst(Api api, String signed) {
        CompletableFuture<Fault> released = new CompletableFuture<>();
        AtomicInteger arrived = new AtomicInteger();
        rig.proxy().faults(call -> {
            if (!call.path().startsWith("/v1/acl/login")) {
                return Fault.pass();
            }
            arrived.incrementAndGet();
            return released.join();
        });
        List<CompletableFuture<Integer>> logins = Stream.generate(() -> CompletableFuture.supplyAsync(
                        () -> logIn(api, jwt, signed).status(), work -> new Thread(work).start()))
                .limit(60)
                .toList();
        try {
            await().until(() -> arrived.get() >= 8);
            rig.api().get("/tokens").expect(200);
            assertThat(arrived).hasValue(8);
        } finally {
            released.complete(Fault.pass());
        }
        return logins.stream().map(CompletableFuture::join).toList();
    }

    private static Api.Reply logIn(Api api, String method, String signed) {
        return api.post("/login", Map.of("method", method, "jwt", signed));
    }

    private static Map<String, Object> config() {
        return provider.config(CLIENT_SECRET, rig.console().address() + "/login/callback");
    }

    private String wayBack(String next, String user, String group) {
        return provider.logIn(Provider.leave(browser, oidc, next), user, group);
    }

    private String refused(String wayBack) {
        return browser.get(wayBack).expect(401).text();
    }

    private static boolean completes(Request call) {
        return call.path().startsWith("/v1/acl/oidc/complete-auth");
    }

    private static String session(Api.Reply reply) {
        return reply.headers().allValues("Set-Cookie").stream()
                .filter(cookie -> cookie.startsWith("CONSOLE_SESSION="))
                .findFirst()
                .orElseThrow();
    }

    private static JsonNode newestToken() {
        return Collections.max(
                rig.admin().tokens(),
                Comparator.comparing(token -> token.path("CreateIndex").asLong()));
    }

    private static JsonNode awaitEvent(String q, String text) {
        return await().pollInterval(Duration.ofMillis(20))
                .until(
                        () -> rig.api().audit(q).stream()
                                .filter(event -> event.toString().contains(text))
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
    }
}
