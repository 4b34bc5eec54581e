package dev.nomadacl.replica;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.JarConsole;
import dev.nomadacl.testing.LocalValkey;
import dev.nomadacl.testing.Request;
import dev.nomadacl.testing.Signals;
import dev.nomadacl.testing.WebUser;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Two packaged consoles on one PostgreSQL, while they and it fail. */
class ReplicasIT {
    private final Fleet fleet = new Fleet();

    @AfterEach
    void stop() {
        fleet.close();
    }

    @Test
    void aBatchWhoseReplicaIsKilledIsResumedOnTheOtherAndTheSessionSurvives() throws IOException {
        try (LocalValkey valkey = new LocalValkey()) {
            fleet.rig.with("spring.data.redis.url", valkey.url());
            Fleet.Pair pair = fleet.startTwo();
            JarConsole first = pair.active();
            JarConsole second = pair.standby();
            WebUser browser = WebUser.signedIn(second.address(), fleet.rig.operatorSecret());

            Instant bothUp = Instant.now();
            String batch = fleet.startCreating(second, "bulk", 5_000, 2_000);
            for (JarConsole either : List.of(first, second)) {
                assertThat(fleet.api(either).batch(batch).path("succeeded").asInt())
                        .isBetween(1, 2_000);
            }
            assertThat(browser.get("/batches/" + batch).expect(200).text()).contains("id=\"cancel\"");
            first.kill();
            fleet.rig.proxy().passAll();
            String outside = fleet.rig
                    .client("made-meanwhile", "readonly")
                    .path("AccessorID")
                    .asString();

            fleet.awaitServing(second);
            assertThat(second.output()).contains("Taking over in 6 s");
            resume(second, batch, 5_000);
            fleet.assertExactly(second, "bulk", 5_000);
            assertThat(fleet.api(second).secrets(batch)).hasSize(5_000);
            assertThat(fleet.api(second).audit("action:token.create target:" + outside))
                    .hasSize(1);
            assertThat(fleet.api(second).audit("action:inventory.gap"))
                    .as("the gap begins at the kill, not when the standby started")
                    .singleElement()
                    .satisfies(gap -> assertThat(
                                    Instant.parse(gap.at("/after/from").asString()))
                            .isAfter(bothUp));
            assertThat(browser.get("/tokens").expect(200).text()).contains("operator");
            assertThat(valkey.everythingWritten())
                    .contains("sessionAttr:secret")
                    .doesNotContain(fleet.rig.operatorSecret());
        }
    }

    @Test
    void aBatchCarriesOnThroughACrashOfPostgresAndARevocationThroughAHandOver() {
        Fleet.Pair pair = fleet.startTwo();
        JarConsole first = pair.active();
        JarConsole second = pair.standby();
        String batch = fleet.startCreating(second, "bulk", 2_000, 700);

        fleet.rig.proxy().passAll();
        fleet.postgres.crash();
        first.awaitOutput(Pattern.compile("PostgreSQL is failing"));
        second.awaitOutput(Pattern.compile("PostgreSQL is failing"));
        fleet.postgres.start();
        fleet.awaitServing(second);

        assertThat(fleet.api(second).awaitEnd(batch).path("succeeded").asInt()).isEqualTo(2_000);
        fleet.assertExactly(first, "bulk", 2_000);
        assertThat(first.output()).doesNotContain("afresh");

        String old = fleet.rig.client("rotated", "readonly").path("AccessorID").asString();
        Api api = fleet.api(second);
        api.secrets(api.run(Map.of("rotate", List.of(old), "overlap", "2s"))
                .path("id")
                .asString());
        first.terminate();
        first.awaitExit();
        fleet.awaitServing(second);

        await().atMost(Fleet.PATIENCE)
                .until(() -> !api.audit("action:token.revoke outcome:success target:" + old)
                        .isEmpty());
        assertThat(api.audit("action:token.revoke outcome:success target:" + old))
                .hasSize(1);
        assertThat(fleet.rig.proxy().count(request -> request.method().equals("DELETE")))
                .isOne();
        assertThat(second.output()).doesNotContain("Taking over in");
        fleet.assertChainIsWhole(second);
    }

    @Test
    void aFrozenReplicaIsReplacedSendsNothingWhenItWakesAndComesBackAsAStandby() {
        Fleet.Pair pair = fleet.startTwo();
        JarConsole first = pair.active();
        JarConsole second = pair.standby();
        String batch = fleet.startCreating(first, "bulk", 1_000, 300);
        awaitNoMoreCreates();
        Signals.send(first.process(), "STOP");
        fleet.rig.proxy().passAll();

        fleet.api(second).get("/batches").expect(503);
        fleet.awaitServing(second);
        int sent = fleet.rig.proxy().count(Request::createsToken);
        Signals.send(first.process(), "CONT");
        first.awaitOutput(Pattern.compile("(?s)Another replica has taken over.*is ready at"));

        assertThat(fleet.rig.proxy().count(Request::createsToken)).isEqualTo(sent);
        resume(first, batch, 1_000);
        fleet.assertExactly(first, "bulk", 1_000);
    }

    /** Every call that the throttle allows is then waiting for its reply, and none is half sent. */
    private void awaitNoMoreCreates() {
        AtomicInteger before = new AtomicInteger();
        await().pollInterval(Duration.ofMillis(400)).until(() -> {
            int now = fleet.rig.proxy().count(Request::createsToken);
            return before.getAndSet(now) == now;
        });
    }

    private void resume(JarConsole through, String batch, int total) {
        Api api = fleet.api(through);
        JsonNode settled = api.batch(batch);
        assertThat(settled.path("state").asString()).isEqualTo("interrupted");
        assertThat(settled.path("succeeded").asInt())
                .isEqualTo(fleet.rig.inNomad("bulk").size())
                .isLessThan(total);

        api.post("/batches/" + batch + "/resume", null).expect(202);
        JsonNode ended = api.awaitEnd(batch);
        assertThat(ended.path("state").asString()).isEqualTo("done");
        assertThat(ended.path("succeeded").asInt()).isEqualTo(total);
        assertThat(ended.path("surplus").asInt()).isZero();
    }
}
