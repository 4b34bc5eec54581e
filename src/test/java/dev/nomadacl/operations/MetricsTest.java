package dev.nomadacl.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nomadacl.store.Store;
import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.Rig;
import dev.nomadacl.testing.WebUser;
import dev.nomadacl.text.Uuids;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class MetricsTest {
    private static final String TOKEN = "a-token-for-the-scraper";

    private static Rig rig;

    @BeforeAll
    static void start() {
        rig = Rig.standard().with("console.metrics.token", TOKEN).start();
    }

    @AfterAll
    static void close() {
        rig.close();
    }

    @Test
    void onlyTheirOwnTokenOpensThem() {
        get(rig, "/actuator/prometheus", "").expect(401);
        get(rig, "/actuator/prometheus", rig.operatorSecret()).expect(401);
    }

    @Test
    void byDefaultThereAreNone() {
        Rig plain = Rig.shared();

        assertThat(get(plain, "/actuator/prometheus", "").status()).isNotEqualTo(200);
        WebUser.signedIn(plain.console().address(), plain.operatorSecret())
                .get("/actuator/prometheus")
                .expect(404);
    }

    @Test
    void theyCountCallsBatchesAndTokensAndNameNoToken() {
        String accessor = rig.api()
                .create(Map.of("name", "counted-{n}", "count", 3, "policies", "readonly", "ttl", "5h"))
                .get(0)
                .path("accessorId")
                .asString();
        rig.api().call("DELETE", "/tokens/" + accessor, null);

        String text = scrape();

        assertThat(text.lines())
                .contains(
                        "console_tokens{expires=\"24h\",type=\"client\"} 2.0",
                        "console_tokens{expires=\"1h\",type=\"client\"} 0.0",
                        "console_tokens{expires=\"never\",type=\"management\"} 3.0",
                        "console_findings{finding=\"bootstrap-token\",severity=\"high\",state=\"open\"} 1.0",
                        "console_findings{finding=\"broad-anonymous\",severity=\"high\",state=\"open\"} 0.0",
                        "console_own_token_remaining_seconds -1.0",
                        "console_batches{state=\"done\"} 2.0",
                        "console_batch_items{state=\"succeeded\"} 4.0",
                        "console_batch_items{state=\"pending\"} 0.0",
                        "console_nomad_calls_seconds_count{method=\"POST\",outcome=\"success\",route=\"/v1/acl/token\"} 3",
                        "console_nomad_calls_seconds_count{method=\"DELETE\",outcome=\"success\",route=\"/v1/acl/token/{id}\"} 1");
        assertThat(Uuids.in(text)).isEmpty();
        assertThat(text).doesNotContain("counted-");
    }

    @Test
    void theLagGrowsWhileTheWriterIsHeldUp() {
        CompletableFuture<Void> release = new CompletableFuture<>();
        rig.console().bean(Store.class).run(sql -> release.join()).subscribe();
        try {
            await().until(() -> value("console_audit_lag_seconds") > 1);
        } finally {
            release.complete(null);
        }
        await().until(() -> value("console_audit_lag_seconds") < 1);
    }

    @Test
    void anOutageOfNomadShowsInThemAndFailsNoProbe() {
        rig.nomad().stop();
        try {
            await().atMost(Duration.ofSeconds(30)).until(() -> value("console_stream_up") == 0);
            get(rig, "/actuator/health/liveness", "").expect(200);
            get(rig, "/actuator/health/readiness", "").expect(200);
        } finally {
            rig.nomad().restart();
        }
        await().atMost(Duration.ofSeconds(30))
                .until(() -> value("console_stream_up") == 1 && value("console_stream_gaps_total") >= 1);
    }

    @Test
    void theExampleAlertsUseOnlyMetricsThatExist() throws IOException {
        List<String> used = Pattern.compile("console_[a-z_]+")
                .matcher(Files.readString(Path.of("deploy/alerts.yaml")))
                .results()
                .map(MatchResult::group)
                .toList();

        assertThat(used).isNotEmpty();
        assertThat(scrape().lines().map(line -> line.replaceFirst("[{ ].*", "")))
                .containsAll(used);
    }

    private static double value(String metric) {
        return scrape().lines()
                .filter(line -> line.matches(metric + "[{ ].*"))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .findFirst()
                .orElseThrow();
    }

    private static String scrape() {
        return get(rig, "/actuator/prometheus", TOKEN).expect(200).text();
    }

    private static Api.Reply get(Rig from, String path, String bearer) {
        return new WebUser(from.console().address()).get(path, "Authorization", "Bearer " + bearer);
    }
}
