package dev.nomadacl.signin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.Fault;
import dev.nomadacl.testing.Rig;
import dev.nomadacl.testing.WebUser;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What people see while Nomad is away. */
class OutageTest {
    @Test
    void theLogAndTheLastInventoryStayReadableAndTheRestExplainsItself() {
        try (Rig rig = Rig.standard().start()) {
            String stranger = rig.manager("never seen").path("SecretID").asString();
            JsonNode leaver = rig.manager("leaver");
            Api leaverApi = rig.api().as(leaver.path("SecretID").asString());
            leaverApi.get("/tokens").expect(200);
            rig.api()
                    .call("DELETE", "/tokens/" + leaver.path("AccessorID").asString(), null)
                    .expect(204);
            WebUser user = WebUser.signedIn(rig.console().address(), rig.operatorSecret());

            rig.nomad().stop();
            rig.proxy().down();

            for (String page : List.of("/", "/tokens", "/tokens/" + rig.consoleAccessor(), "/audit")) {
                assertThat(user.get(page).expect(200).text()).as(page).contains("Nomad cannot be reached");
            }
            assertThat(user.get("/batches/new").expect(503).text()).contains("Nomad cannot be reached", "Try again");
            assertThat(rig.api().tokens("never seen").path("total").asInt()).isOne();
            rig.api()
                    .post("/batches", Map.of("revoke", List.of(rig.consoleAccessor())))
                    .expect(503);
            rig.api().as(stranger).get("/tokens").expect(503);
            leaverApi.get("/tokens").expect(503);
            assertThat(new WebUser(rig.console().address())
                            .post("/login", "token=" + stranger)
                            .expect(503)
                            .text())
                    .contains("Nomad cannot be reached");
            assertThat(rig.api().audit("action:nomad.error")).anySatisfy(event -> {
                assertThat(event.at("/error/path").asString()).isEqualTo("/v1/acl/token/self");
                assertThat(event.at("/error/message").asString()).contains("Connection refused");
            });

            rig.nomad().restart();
            rig.proxy().up();
            await().atMost(Duration.ofSeconds(30))
                    .until(() -> !user.get("/tokens").text().contains("class=\"banner\""));
            user.get("/batches/new").expect(200);
        }
    }

    @Test
    void aServerErrorIsNotAnOutage() {
        try (Rig rig = Rig.standard().start()) {
            rig.api().get("/tokens").expect(200);
            rig.proxy().faults(request -> Fault.answer(500, "something else"));
            rig.api().get("/tokens").expect(502);
            rig.proxy().faults(request -> Fault.answer(500, "No cluster leader"));
            rig.api().get("/tokens").expect(200);
            assertThat(rig.api().audit("action:nomad.error"))
                    .anyMatch(event -> event.at("/error/status").asInt(0) == 500);
        }
    }
}
