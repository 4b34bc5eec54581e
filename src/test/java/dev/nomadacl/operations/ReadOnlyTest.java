package dev.nomadacl.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.nomadacl.Console;
import dev.nomadacl.store.Store;
import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.Fault;
import dev.nomadacl.testing.Methods;
import dev.nomadacl.testing.Rig;
import dev.nomadacl.testing.WebUser;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** One console, with work left unfinished, that is then set to read-only. */
class ReadOnlyTest {
    private static final Map<String, String> ROW = Map.of("name", "new", "policies", "readonly", "ttl", "1h");

    private static Rig rig;
    private static String token;
    private static String failedBatch;
    private static String rotated;
    private static String rotation;

    @BeforeAll
    static void leaveWorkAndSwitch() {
        rig = Rig.standard().with("console.read-only", "policies, roles").start();
        token = rig.api()
                .create(Map.of("name", "kept", "policies", "readonly", "ttl", "1h"))
                .get(0)
                .path("accessorId")
                .asString();
        rotated = rig.client("rotated", "readonly").path("AccessorID").asString();
        rotation = rig.api()
                .run(Map.of("rotate", List.of(rotated), "overlap", "1s"))
                .path("id")
                .asString();
        rig.proxy().faults(request -> request.method().equals("POST") ? Fault.answer(400, "refused") : Fault.pass());
        failedBatch = rig.api().run(Map.of("create", List.of(ROW))).path("id").asString();
        rig.proxy().passAll();
        restartWith("true");
    }

    @AfterAll
    static void close() {
        rig.close();
    }

    @Test
    void everyWriteIsRefusedAndRecordedAsDenied() {
        Api api = rig.api();
        List<JsonNode> before = rig.admin().tokens();

        List<Api.Reply> replies = List.of(
                api.post("/batches", Map.of("create", List.of(ROW))),
                api.post("/batches", Map.of("rotate", List.of(token), "overlap", "0s")),
                api.call("PATCH", "/tokens/" + token, Map.of("name", "renamed")),
                api.call("DELETE", "/tokens/" + token, null),
                api.post("/batches/" + failedBatch + "/resume", null),
                api.post("/batches/" + rotation + "/rollback", null));

        replies.forEach(reply -> assertThat(reply.expect(403).text()).contains("read-only"));
        assertThat(rig.admin().tokens()).isEqualTo(before);
        await().untilAsserted(() -> assertThat(denied("api"))
                .contains(
                        "token.create",
                        "token.rotate",
                        "token.update",
                        "token.revoke",
                        "batch.resume",
                        "batch.rollback"));
    }

    @Test
    void aScheduledRevocationWaitsUntilTheSwitchIsOff() {
        rig.api().secrets(rotation);

        await().until(() -> denied("console").contains("token.revoke"));
        assertThat(rig.inNomad("rotated")).contains(rotated);

        restartWith("false");
        try {
            await().until(() -> !rig.inNomad("rotated").contains(rotated));
        } finally {
            restartWith("true");
        }
    }

    @Test
    void pagesSayWhyAndOfferNoChange() {
        WebUser operator = WebUser.signedIn(rig.console().address(), rig.operatorSecret());

        for (String page : List.of("/", "/tokens", "/tokens/" + token, "/batches", "/batches/" + failedBatch)) {
            assertThat(operator.get(page).expect(200).text())
                    .as(page)
                    .contains("is set to read-only")
                    .doesNotContain("/batches/new", ">Revoke<", "/resume", "/rollback");
        }
        assertThat(operator.get("/batches/new").text()).containsPattern("<button[^>]*disabled[^>]*>Preview");
    }

    @Test
    void policiesAndRolesAreRefusedToo() {
        Api api = rig.api();

        api.call("PATCH", "/policies/deploy", Map.of("description", "changed")).expect(403);
        api.post("/roles", Map.of("name", "new", "policies", List.of("deploy"))).expect(403);

        assertThat(rig.admin()
                        .call("GET", "/v1/acl/policy/deploy", null)
                        .body()
                        .path("Description")
                        .asString())
                .isEmpty();
        await().untilAsserted(() -> assertThat(denied("api")).contains("policy.update", "role.create"));
    }

    @Test
    void authMethodsAndBindingRulesAreRefusedToo() {
        String method = Methods.jwt(rig);
        Map<String, ?> rule = Map.of("authMethod", method, "everyone", true, "bindType", "management");

        rig.api().call("DELETE", "/sso/methods/" + method, null).expect(403);
        rig.api().post("/sso/rules", rule).expect(403);

        await().untilAsserted(() -> assertThat(denied("api")).contains("auth-method.delete", "binding-rule.create"));
        assertThat(WebUser.signedIn(rig.console().address(), rig.operatorSecret())
                        .get("/sso")
                        .text())
                .contains(method, "is set to read-only")
                .doesNotContain("/_new");
    }

    @Test
    void aMisspeltTypeStopsTheStart() {
        Map<String, Object> settings = new HashMap<>(rig.settings());
        settings.putAll(Map.of("console.read-only", "polices", "spring.datasource.url", "jdbc:h2:mem:misspelt"));

        assertThatThrownBy(() -> Console.launch(settings)).hasMessageContainingAll("CONSOLE_READ_ONLY", "polices");
    }

    private static List<String> denied(String source) {
        String query = "select action from audit_event where lower(outcome) = 'denied' and lower(source) = ?";
        return rig.console()
                .bean(Store.class)
                .read(sql -> sql.list(query, (row, n) -> row.getString(1), source))
                .block();
    }

    private static void restartWith(String readOnly) {
        rig.stop();
        rig.with("console.read-only", readOnly).start();
    }
}
