package dev.nomadacl.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nomadacl.testing.Rig;
import dev.nomadacl.testing.WebUser;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class RecordedViewsTest {
    private final Rig rig = Rig.shared();

    @Test
    void aFormThatShowsAnObjectCountsAsAViewOfIt() {
        String role = Rig.unique("viewed");
        rig.admin().createRole(role, "readonly");
        JsonNode auditor = rig.client(Rig.unique("viewer"), "console-auditor");
        String accessor = auditor.path("AccessorID").asString();
        WebUser user = WebUser.signedIn(
                rig.console().address(), auditor.path("SecretID").asString());

        user.get("/policies/readonly/edit").expect(200);
        user.get("/roles/" + role + "/edit").expect(200);
        user.get("/tokens/bulk?do=edit&accessor=" + accessor).expect(200);
        user.get("/access/matrix?policy=readonly").expect(200);

        await().untilAsserted(() -> assertThat(rig.api().audit("").stream()
                        .filter(event ->
                                event.at("/actor/accessorId").asString("").equals(accessor))
                        .map(event -> event.path("action").asString()))
                .contains("policy.view", "role.view", "token.view", "access.list"));
    }

    @Test
    void aTokensPageIsRecordedWithItsRegion() {
        String accessor =
                rig.client(Rig.unique("seen"), "readonly").path("AccessorID").asString();
        WebUser.signedIn(rig.console().address(), rig.operatorSecret())
                .get("/tokens/" + accessor)
                .expect(200);

        await().untilAsserted(() -> assertThat(rig.api().audit("action:token.view target:" + accessor))
                .extracting(event -> event.at("/target/region").asString(""))
                .containsExactly("global"));
    }
}
