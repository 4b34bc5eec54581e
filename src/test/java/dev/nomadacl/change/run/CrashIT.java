package dev.nomadacl.change.run;

import static dev.nomadacl.testing.Agreement.values;
import static dev.nomadacl.testing.Orders.clients;
import static dev.nomadacl.testing.Orders.creating;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.testing.Agreement;
import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.Disturb;
import dev.nomadacl.testing.Fault;
import dev.nomadacl.testing.JarConsole;
import dev.nomadacl.testing.Request;
import dev.nomadacl.testing.Rig;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class CrashIT {

    @AutoClose
    private final Rig rig = Rig.standard();

    @AutoClose
    private volatile JarConsole jar = JarConsole.on(rig);

    @Test
    void survivesKillsAtRandomMomentsAndEndsWithExactlyWhatWasAskedFor() {
        Random random = new Random(1);
        killAt(1 + random.nextInt(400), Request::createsToken);
        String id = api().start(Map.of(
                "create",
                IntStream.rangeClosed(1, 100)
                        .mapToObj(n -> clients(n % 2 == 0 ? "crash-twin" : "crash-" + n + "-{n}", 20))
                        .toList()));
        for (int kills = 1; kills <= 3; kills++) {
            restartAndExpectInterrupted(id);
            assertThat(agreement().holdsFor(id))
                    .hasSize(api().batch(id).path("succeeded").asInt());
            if (kills < 3) {
                killAt(1 + random.nextInt(500), Request::createsToken);
            }
            api().post("/batches/" + id + "/resume", null).expect(202);
        }
        assertThat(agreement().holdsFor(Agreement.succeeds(api(), id, 2_000))).hasSize(2_000);

        killAt(300, Disturb::deletes);
        String rollback = api().post("/batches/" + id + "/rollback", null)
                .expect(202)
                .json()
                .path("id")
                .asString();
        restartAndExpectInterrupted(rollback);
        api().post("/batches/" + rollback + "/resume", null).expect(202);
        Agreement.succeeds(api(), rollback, 2_000);
        assertThat(agreement().holdsFor(id)).isEmpty();
        assertThat(values(agreement().events("token.revoke", "success"), "source"))
                .containsOnly("api");
    }

    @Test
    void letsCallsInFlightFinishAtSigtermAndRollsBackAfterAKill() {
        var stopping = Disturb.at(100, Request::createsToken, jar::terminate);
        rig.proxy().faults(request -> {
            Fault next = stopping.apply(request);
            return request.createsToken() ? Fault.delay(Duration.ofMillis(300)) : next;
        });
        String id = api().start(creating("crash-twin", 5_000));

        restartAndExpectInterrupted(id);
        assertThat(agreement().holdsFor(id)).hasSize(rig.proxy().count(Request::createsToken));
        assertThat(values(Agreement.items(api(), id), "adopted")).containsOnly("false");

        killAt(200, Request::createsToken);
        api().post("/batches/" + id + "/resume", null).expect(202);
        restartAndExpectInterrupted(id);
        api().awaitEnd(api().post("/batches/" + id + "/rollback", null)
                .expect(202)
                .json()
                .path("id")
                .asString());
        assertThat(agreement().holdsFor(id)).isEmpty();
    }

    @Test
    void aGapThatWasOpenAtAKillIsRecordedFromItsStart() {
        api().tokens("");
        rig.proxy().down();
        Agreement.eventually(() -> assertThat(api().audit("action:nomad.error")).isNotEmpty());
        Instant blind = Instant.now();
        // An export is on disk before it is answered, so the log now has an event from inside the outage.
        api().get("/tokens/export?format=csv").expect(200);
        jar.kill();
        jar.awaitExit();
        jar.close();
        rig.proxy().up();
        jar = JarConsole.on(rig);

        Agreement.eventually(() -> assertThat(values(api().audit("action:inventory.gap"), "after/from"))
                .singleElement()
                .satisfies(from -> assertThat(Instant.parse(from)).isBefore(blind)));
    }

    @Test
    void aStartThatNeverReachedNomadHidesNoneOfTheTimeBeforeIt() {
        jar.close();
        Instant stopped = Instant.now();
        rig.proxy().down();
        try (JarConsole waiting = JarConsole.start(JarConsole.environmentOf(rig))) {
            waiting.awaitOutput(Pattern.compile("Waiting for Nomad"));
            waiting.terminate();
            waiting.awaitExit();
        }
        rig.proxy().up();
        jar = JarConsole.on(rig);

        assertThat(api().audit("action:nomad.error")).isNotEmpty();
        assertThat(values(api().audit("action:inventory.gap"), "after/from"))
                .singleElement()
                .satisfies(from -> assertThat(Instant.parse(from)).isBefore(stopped));
    }

    private void killAt(int nth, Predicate<Request> which) {
        rig.proxy().faults(Disturb.at(nth, which, jar::kill));
    }

    private void restartAndExpectInterrupted(String id) {
        jar.awaitExit();
        assertThat(jar.output()).doesNotContain("ERROR");
        jar.close();
        rig.proxy().passAll();
        jar = JarConsole.on(rig);
        JsonNode batch = api().batch(id);
        assertThat(batch.path("state").asString()).as("%s", batch).isEqualTo("interrupted");
        assertThat(batch.path("unknown").asInt() + batch.path("failed").asInt()).isZero();
    }

    private Api api() {
        return jar.api(rig.operatorSecret());
    }

    private Agreement agreement() {
        return new Agreement(api(), rig.admin(), "crash-");
    }
}
