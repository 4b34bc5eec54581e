package dev.nomadacl.replica;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nomadacl.Console;
import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.LocalPostgres;
import dev.nomadacl.testing.LocalValkey;
import dev.nomadacl.testing.Pki;
import dev.nomadacl.testing.Rig;
import dev.nomadacl.testing.WebUser;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.mock.http.server.reactive.MockServerHttpRequest;
import tools.jackson.databind.JsonNode;

/** A standby in front of an active console that serves HTTPS only, with sessions in Valkey. */
class RelayTest {
    private static final String METRICS_TOKEN = Rig.unique("metrics");

    @TempDir
    static Path files;

    private static LocalValkey valkey;
    private static Rig rig;
    private static Map<String, Object> common;
    private static Console standby;
    private static Api api;

    @BeforeAll
    static void start() {
        Pki pki = Pki.create(files);
        valkey = new LocalValkey();
        rig = Rig.standard().storingIn(LocalPostgres.shared()).with("spring.data.redis.url", valkey.url());
        rig.with("console.trusted-proxies", "127.0.0.1")
                .with("console.base-path", "/acl")
                .with("console.metrics.token", METRICS_TOKEN);
        common = Map.copyOf(rig.settings());
        rig.with("console.tls.cert", pki.serverCertificate().toString())
                .with("console.tls.key", pki.serverKey().toString())
                .start();
        standby = launch(Map.of("console.replica.cacert", pki.authority().toString()));
        standby.awaitReady();
        api = new Api(standby::address, rig.operatorSecret());
    }

    @AfterAll
    static void stop() {
        standby.close();
        rig.close();
        valkey.close();
    }

    @Test
    void bodiesStatusesAndHeadersPassBothWays() {
        String file = IntStream.range(0, 20_000)
                .mapToObj(n -> "höst-" + n + ",readonly,1h")
                .collect(Collectors.joining("\n", "name,policies,ttl\n", "\n"));

        JsonNode preview = api.with("Content-Type", "text/csv")
                .post("/batches?dryRun=true", file)
                .expect(200)
                .json();

        assertThat(preview.at("/tokens/19999/name").asString()).isEqualTo("höst-19999");
        assertThat(api.anonymous().get("/tokens").expect(401).header("WWW-Authenticate"))
                .isEqualTo("Bearer");
        assertThat(api.tokens("name:\"a%b & c\"").path("total").asInt()).isZero();
        assertThat(new WebUser(pages()).get("/actuator/health/readiness").status())
                .isEqualTo(200);
    }

    @Test
    void cookiesAreMadeForTheSchemeThatTheBrowserUsed() {
        Api.Reply signedIn = new WebUser(pages())
                .post("/login", "token=" + rig.operatorSecret())
                .expect(303);

        assertThat(signedIn.headers().allValues("Set-Cookie"))
                .hasSize(2)
                .allMatch(cookie -> cookie.startsWith("CONSOLE_") && !cookie.contains("Secure"));
    }

    @Test
    void aRequestThatSaysItWasRelayedIsNotRelayedAgain() {
        assertThat(api.with(Hop.RELAYED, "guess 192.0.2.1 http://console.test/api/v1/tokens /")
                        .get("/tokens")
                        .expect(503)
                        .text())
                .contains("wrong replica");
    }

    @Test
    void theLogNamesTheClientAndNotTheStandby() {
        String batch = api.with("X-Forwarded-For", "192.0.2.7")
                .run(Map.of("create", List.of(Map.of("name", "relayed", "policies", "readonly", "ttl", "1h"))))
                .path("id")
                .asString();

        assertThat(api.audit("action:token.create batch:" + batch))
                .extracting(event -> event.at("/actor/address").asString())
                .containsOnly("192.0.2.7");
    }

    @Test
    void onlyTheKeyLetsARequestNameItsClient() {
        ServerHttpRequest relayed = MockServerHttpRequest.get("http://replica.test/tokens?q=x")
                .header(Hop.RELAYED, "key 192.0.2.1 https://console.test/acl/tokens /acl/")
                .build();

        assertThat(Hop.restore(relayed, "key").getURI()).hasToString("https://console.test/acl/tokens?q=x");
        assertThat(Hop.restore(relayed, "another")).isSameAs(relayed);
    }

    @Test
    void aStandbyGivesItsOwnMetricsAndNoneThatWouldRaiseAnAlert() {
        assertThat(new WebUser(pages())
                        .get("/actuator/prometheus", "Authorization", "Bearer " + METRICS_TOKEN)
                        .text())
                .contains("console_replica_standby 1", "console_audit_lag_seconds 0.0")
                .doesNotContain("console_stream_up");
    }

    @Test
    void aStandbyThatDoesNotTrustTheCertificateRelaysNothing() {
        try (Console doubter = launch(Map.of())) {
            Api through = new Api(doubter::address, rig.operatorSecret());

            await().until(() -> through.get("/tokens").expect(503).text().contains("standing by"));
            assertThat(doubter.bean(Replicas.class).relaying().toFuture()).isNotDone();
        }
    }

    @Test
    void anOutageOfValkeySignsNobodyOutAndSparesTheApi() {
        WebUser browser = WebUser.signedIn(pages(), rig.operatorSecret());

        valkey.crash();
        try {
            assertThat(browser.get("/tokens").expect(503).text()).contains("session store");
            api.get("/tokens").expect(200);
        } finally {
            valkey.start();
        }

        await().atMost(Duration.ofSeconds(40))
                .until(() -> browser.get("/tokens").status() == 200);
    }

    private static URI pages() {
        return standby.address().resolve("/acl");
    }

    private static Console launch(Map<String, Object> own) {
        Map<String, Object> settings = new HashMap<>(common);
        settings.putAll(own);
        return Console.launch(settings);
    }
}
