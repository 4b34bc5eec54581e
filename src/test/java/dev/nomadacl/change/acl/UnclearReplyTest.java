package dev.nomadacl.change.acl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nomadacl.audit.AuditEvent;
import dev.nomadacl.change.Sender;
import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.nomad.Policy;
import dev.nomadacl.nomad.Secret;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.signin.Level;
import dev.nomadacl.signin.Origin;
import dev.nomadacl.store.Store;
import dev.nomadacl.testing.Fault;
import dev.nomadacl.testing.Recorded;
import dev.nomadacl.testing.Request;
import dev.nomadacl.testing.Rig;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Writes of policies and roles whose replies go astray. */
@Tag("database")
class UnclearReplyTest {
    private static Rig rig;

    private final String name = Rig.unique("unclear");

    @BeforeAll
    static void start() {
        rig = Rig.standard().start();
    }

    @AfterAll
    static void stop() {
        rig.close();
    }

    @AfterEach
    void mend() {
        rig.proxy().passAll();
    }

    @Test
    void aLostReplyIsSettledByReadingBack() {
        onWrites(Fault.dropReply());

        rig.api().post("/policies", Map.of("name", name)).expect(201);
        rig.api().call("DELETE", "/policies/" + name, null).expect(204);

        assertThat(rig.proxy().count(this::writes)).isEqualTo(2);
        assertThat(told())
                .containsExactly(
                        "policy.create attempt api",
                        "policy.create success api",
                        "policy.delete attempt api",
                        "policy.delete success api");
    }

    @Test
    void aRoleThatLandsLateIsOurs() {
        onWrites(Fault.landLate(Duration.ofMillis(600)));

        rig.api().post("/roles", Map.of("name", name, "policies", "readonly")).expect(201);

        assertThat(rig.proxy().count(this::writes)).isOne();
        assertThat(told()).containsExactly("role.create success api");
    }

    @Test
    void aWriteThatNeverShowsIsUnknownAndNotSentAgain() {
        onWrites(Fault.reset());

        rig.api().post("/policies", Map.of("name", name)).expect(502);

        assertThat(rig.proxy().count(this::writes)).isOne();
        assertThat(told()).containsExactly("policy.create attempt api", "policy.create unknown api");
    }

    @Test
    void aChangeJustBeforeTheWriteIsSeenByTheFreshRead() {
        rig.api().post("/policies", Map.of("name", name)).expect(201);
        AtomicBoolean first = new AtomicBoolean(true);
        rig.proxy().faults(request -> {
            if (request.path().endsWith(name) && first.getAndSet(false)) {
                rig.admin().createPolicy(name, "node { policy = \"read\" }");
            }
            return Fault.pass();
        });

        rig.api()
                .call("PATCH", "/policies/" + name, Map.of("description", "Too late"))
                .expect(409);

        assertThat(rig.proxy().count(this::writes)).isOne();
        assertThat(told()).contains("policy.update denied api", "policy.update success outside");
    }

    @Test
    void withoutARecordThereIsNoWrite() {
        Store store = rig.console().bean(Store.class);
        store.run(sql -> sql.update("alter table acl_intent rename to away")).block();
        try {
            rig.api().post("/policies", Map.of("name", name)).expect(503);
        } finally {
            store.run(sql -> sql.update("alter table away rename to acl_intent"))
                    .block();
        }

        assertThat(rig.proxy().count(this::writes)).isZero();
    }

    @Test
    void aWriteThatAStopCutShortIsSettledByTheNextStart() {
        onWrites(Fault.forwardThenHold());
        Caller caller = new Caller(
                rig.console().bean(Inventory.class).token(rig.operatorAccessor()),
                new Secret(rig.operatorSecret()),
                Level.OPERATOR,
                new Origin("127.0.0.1", true),
                true);
        rig.console()
                .bean(AclWriter.class)
                .apply(new Proposal(null, new Policy(name, "", "", null, 0, 0)), Sender.of(caller), "Cut short")
                .subscribe()
                .dispose();
        await().until(() ->
                rig.admin().call("GET", "/v1/acl/policy/" + name, null).status() == 200);

        rig.stop();
        rig.proxy().passAll();
        rig.start();

        List<AuditEvent> events = Recorded.about(rig, name);
        assertThat(Recorded.told(events)).containsExactly("policy.create attempt api", "policy.create success api");
        assertThat(events.get(1).operationId()).isEqualTo(events.get(0).operationId());
        assertThat(events.get(1).reason()).isEqualTo("Cut short");
    }

    private void onWrites(Fault fault) {
        rig.proxy().faults(request -> writes(request) ? fault : Fault.pass());
    }

    private boolean writes(Request request) {
        return !request.method().equals("GET") && (request.path() + request.body()).contains(name);
    }

    private List<String> told() {
        return Recorded.told(Recorded.about(rig, name));
    }
}
