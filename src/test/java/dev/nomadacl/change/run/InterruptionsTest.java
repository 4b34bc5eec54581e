package dev.nomadacl.change.run;

import static dev.nomadacl.testing.Agreement.eventually;
import static dev.nomadacl.testing.Agreement.values;
import static dev.nomadacl.testing.Orders.creating;
import static dev.nomadacl.testing.Orders.revoking;
import static dev.nomadacl.testing.Orders.rotating;
import static dev.nomadacl.testing.Rig.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nomadacl.testing.Agreement;
import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.Disturb;
import dev.nomadacl.testing.Fault;
import dev.nomadacl.testing.Request;
import dev.nomadacl.testing.Rig;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.JdbcTemplate;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import tools.jackson.databind.JsonNode;

class InterruptionsTest {

    @AutoClose
    private static final Rig rig = Rig.standard().start();

    private final Api api = rig.api();
    private final String name = unique("halt");
    private final Agreement agreement = Agreement.on(rig, name);

    @AfterEach
    void heal() {
        rig.proxy().passAll();
    }

    @Test
    void pausesInAnOutageAndThenFinishes() {
        AtomicBoolean leaderless = new AtomicBoolean(true);
        AtomicInteger sent = new AtomicInteger();
        rig.proxy()
                .faults(request -> request.createsToken() && sent.incrementAndGet() > 100 && leaderless.get()
                        ? Fault.answer(500, "No cluster leader")
                        : Fault.pass());
        String id = api.start(creating(name, 600));

        eventually(() -> assertThat(api.batch(id).path("pausedBy").asString("")).contains("No cluster leader"));
        await().during(Duration.ofSeconds(1)).until(() -> sent.get() < 200);
        assertThat(api.batch(id).path("failed").asInt()).isZero();

        leaderless.set(false);
        assertThat(agreement.holdsFor(Agreement.succeeds(api, id, 600))).hasSize(600);
    }

    @Test
    void carriesOnWhenNomadIsKilledAndComesBack() {
        CompletableFuture<Void> killed = new CompletableFuture<>();
        rig.proxy().faults(Disturb.at(200, Request::createsToken, () -> {
            rig.nomad().kill();
            killed.complete(null);
        }));
        String id = api.start(creating(name, 600));

        eventually(() -> assertThat(killed).isDone());
        rig.nomad().restart();

        assertThat(agreement.holdsFor(Agreement.succeeds(api, id, 600))).hasSize(600);
    }

    @Test
    void believesADenialOnlyTheSecondTime() {
        Fault denial = Fault.answer(403, "Permission denied");
        var signIn = Disturb.first(request -> request.path().equals("/v1/acl/token/self"), denial);
        var write = Disturb.first(Request::createsToken, denial);
        rig.proxy().faults(request -> (request.createsToken() ? write : signIn).apply(request));

        assertThat(agreement.holdsFor(Agreement.succeeds(api, api.start(creating(name, 1)), 1)))
                .hasSize(1);
    }

    @Test
    void staysWithin48ConnectionsAndServesPagesWhileManyBatchesRun() {
        try (Rig own = Rig.standard().start()) {
            own.proxy().faults(Disturb.all(request -> !request.isEventStream(), Fault.delay(Duration.ofMillis(100))));
            List<String> ids = Stream.generate(() -> own.api().start(creating(name, 100)))
                    .limit(5)
                    .toList();

            Flux.range(0, 100)
                    .flatMap(
                            n -> Mono.fromRunnable(() -> own.api().tokens("none"))
                                    .subscribeOn(Schedulers.fromExecutor(task -> new Thread(task).start())),
                            100)
                    .blockLast();

            ids.forEach(id -> Agreement.succeeds(own.api(), id, 100));
            assertThat(own.proxy().peakConnections()).isBetween(24, 48);
        }
    }

    @Test
    void stopsWhenTheOperatorIsRevokedAndLetsAnotherResume() {
        JsonNode leaver = rig.manager("leaver");
        rig.proxy()
                .faults(Disturb.at(
                        100,
                        Request::createsToken,
                        () -> rig.admin().deleteToken(leaver.path("AccessorID").asString())));
        String id = api.as(leaver.path("SecretID").asString()).start(creating(name, 400));

        JsonNode stopped = api.awaitEnd(id);

        assertThat(stopped.path("state").asString()).isEqualTo("interrupted");
        assertThat(stopped.path("stopReason").asString()).contains("no longer accepts");
        assertThat(stopped.path("failed").asInt()).isZero();
        assertThat(agreement.holdsFor(id)).hasSizeLessThan(100);
        resumeToTheEnd(id, 400);
        assertThat(values(agreement.events("token.create", "success"), "actor/name"))
                .containsOnly("leaver", "operator");
    }

    @Test
    void cancelsAndResumes() {
        CompletableFuture<String> id = new CompletableFuture<>();
        rig.proxy()
                .faults(Disturb.at(
                        100, Request::createsToken, () -> api.post("/batches/" + id.join() + "/cancel", null)));
        id.complete(api.start(creating(name, 400)));

        assertThat(api.awaitEnd(id.join()).path("state").asString()).isEqualTo("cancelled");
        assertThat(agreement.holdsFor(id.join())).hasSizeBetween(100, 150);
        resumeToTheEnd(id.join(), 400);
    }

    @Test
    void rollsBackABatchThatIsStillRunningAndDoesNotResumeIt() {
        rig.proxy().faults(Disturb.all(Request::createsToken, Fault.delay(Duration.ofMillis(100))));
        String id = api.start(creating(name, 5_000));
        eventually(() -> assertThat(rig.inNomad(name)).isNotEmpty());

        api.awaitEnd(api.post("/batches/" + id + "/rollback", null)
                .expect(202)
                .json()
                .path("id")
                .asString());

        assertThat(agreement.holdsFor(id)).isEmpty();
        api.post("/batches/" + id + "/resume", null).expect(409);
    }

    @Test
    void keepsNomadsReasonForAFailedItemAndRetriesOnlyThat() {
        rig.proxy().faults(Disturb.first(Request::createsToken, Fault.rewrite(body -> body.replace("client", "odd"))));

        String id = api.run(creating(name, 5)).path("id").asString();

        assertThat(values(Agreement.items(api, id), "message"))
                .singleElement()
                .asString()
                .contains("token type must be");
        assertThat(agreement.events("token.create", "failure")).hasSize(1);
        assertThat(agreement.holdsFor(id)).hasSize(4);
        api.post("/batches/" + id + "/retry", null).expect(202);
        assertThat(agreement.holdsFor(Agreement.succeeds(api, id, 5))).hasSize(5);
    }

    @ParameterizedTest
    @ValueSource(strings = {"audit_event", "batch_item"})
    void sendsNoChangeWhileTheDatabaseFails(String table) {
        String id = api.start(creating(name, 1));
        List<String> token = agreement.holdsFor(id);
        int writes = rig.proxy().count(Disturb::writes);

        failWritesTo(table);
        try {
            api.post("/batches", creating(name, 3)).expect(503);
            api.post("/batches", rotating(token, "0s")).expect(503);
            api.call("PATCH", "/tokens/" + token.get(0), Map.of("name", "other"))
                    .expect(503);
            for (Api.Reply refusal : List.of(
                    api.call("DELETE", "/tokens/" + token.get(0), null),
                    api.post("/batches", revoking(token)),
                    api.post("/batches/" + id + "/rollback", null))) {
                assertThat(refusal.expect(503).text()).contains("nomad acl token delete " + token.get(0));
            }
        } finally {
            mend(table);
        }

        assertThat(agreement.holdsFor(id)).isEqualTo(token);
        assertThat(rig.proxy().count(Disturb::writes)).isEqualTo(writes);
    }

    @Test
    void sendsOnlyWhatIsStoredAsSendingWhenTheLogFailsInMidBatch() {
        rig.proxy().faults(Disturb.at(50, Request::createsToken, () -> failWritesTo("audit_event")));
        String id = api.start(creating(name + "-{n}", 3_000));

        try {
            eventually(() -> assertThat(rig.inNomad(name)).hasSizeGreaterThan(50));
            AtomicInteger last = new AtomicInteger();
            await().atMost(Duration.ofMinutes(1)).during(Duration.ofSeconds(1)).until(() -> {
                int sent = rig.proxy().count(Request::createsToken);
                return last.getAndSet(sent) == sent;
            });
            int cleared = database()
                    .queryForObject(
                            "select count(*) from batch_item where batch_id = ? and state <> 'PENDING'",
                            Integer.class,
                            id);
            assertThat(rig.inNomad(name).size()).isLessThanOrEqualTo(cleared).isLessThanOrEqualTo(2_000);
        } finally {
            mend("audit_event");
        }

        assertThat(agreement.holdsFor(Agreement.succeeds(api, id, 3_000))).hasSize(3_000);
    }

    private void resumeToTheEnd(String id, int total) {
        assertThat(api.post("/batches/" + id + "/resume", null)
                        .expect(202)
                        .json()
                        .path("state")
                        .asString())
                .isEqualTo("running");
        assertThat(agreement.holdsFor(Agreement.succeeds(api, id, total))).hasSize(total);
    }

    private static void failWritesTo(String table) {
        database().execute("alter table " + table + " add constraint failing check (1 = 0) nocheck");
    }

    private static void mend(String table) {
        database().execute("alter table " + table + " drop constraint failing");
    }

    private static JdbcTemplate database() {
        return new JdbcTemplate(rig.console().bean(DataSource.class));
    }
}
