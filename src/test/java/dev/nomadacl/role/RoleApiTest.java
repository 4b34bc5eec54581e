package dev.nomadacl.role;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.access.StartingPoint;
import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.Recorded;
import dev.nomadacl.testing.Rig;
import dev.nomadacl.testing.WebUser;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class RoleApiTest {
    private final String name = Rig.unique("role");
    private final String path = "/roles/" + name;

    @Test
    void aRoleIsMadeRenamedAndDeletedWithItsImpactShown() {
        Rig rig = Rig.shared();
        Api api = rig.api();
        String id = api.post(
                        "/roles",
                        Map.of("name", name, "description", "Kept", "policies", List.of("readonly", "deploy")))
                .expect(201)
                .json()
                .path("id")
                .asString();
        rig.admin().createToken(Map.of("Name", name, "Type", "client", "Roles", List.of(Map.of("ID", id))));

        JsonNode impact = api.call("PATCH", path + "?dryRun=true", Map.of("policies", "readonly"))
                .expect(200)
                .json()
                .path("impact");
        assertThat(impact.at("/groups/0/tokens/0/name").asString()).isEqualTo(name);
        assertThat(impact.at("/groups/0/change/rows/0/lost").toString())
                .contains("submit-job")
                .doesNotContain("\"read-job\"");

        JsonNode renamed =
                api.call("PATCH", path, Map.of("name", name + "-2")).expect(200).json();
        assertThat(renamed.path("id").asString()).isEqualTo(id);
        assertThat(renamed.path("description").asString()).isEqualTo("Kept");
        assertThat(renamed.path("policies")).hasSize(2);
        assertThat(renamed.path("tokens").asInt()).isOne();

        api.call("DELETE", path + "-2", null).expect(204);
        assertThat(rig.admin().call("GET", "/v1/acl/role/" + id, null).status()).isEqualTo(404);
        assertThat(Recorded.told(Recorded.about(rig, id)))
                .containsExactly(
                        "role.create success api",
                        "role.update attempt api",
                        "role.update success api",
                        "role.delete attempt api",
                        "role.delete success api");
    }

    @Test
    void whatNomadWouldRefuseIsExplainedFirst() {
        Rig rig = Rig.shared();
        Api api = rig.api();
        rig.admin().createRole(name, "readonly");
        rig.admin().createRole(name + "-other", "readonly");

        api.post("/roles", Map.of("name", name, "policies", "deploy")).expect(409);
        api.call("PATCH", path + "-other", Map.of("name", name)).expect(409);
        api.with("If-Match", "\"1\"")
                .call("PATCH", path, Map.of("policies", "deploy"))
                .expect(409);
        assertThat(api.call("PATCH", path, Map.of("policies", List.of()))
                        .expect(422)
                        .text())
                .contains("at least one policy");
        assertThat(api.call("PATCH", path, Map.of("policies", "raedonly"))
                        .expect(422)
                        .text())
                .contains("Did you mean “readonly”?");
    }

    @Test
    void theReadOnlySwitchAndTheRuleForReasonsHold() {
        try (Rig strict = Rig.standard()
                .with("console.read-only", "roles")
                .with("console.reason.required", "true")
                .start()) {
            strict.api()
                    .post("/roles", Map.of("name", name, "policies", "readonly", "reason", "Why"))
                    .expect(403);
            strict.api().post("/policies", Map.of("name", name)).expect(422);
            strict.api()
                    .post("/policies", Map.of("name", name, "reason", "Why"))
                    .expect(201);
            assertThat(strict.admin().call("GET", "/v1/acl/roles", null).body()).isEmpty();
        }
    }

    @Test
    void aVersionWithoutRolesSaysWhy() {
        try (Rig old = Rig.on("1.3.14").start()) {
            String why = "Roles need Nomad 1.4.0 or later";
            assertThat(old.api().get("/roles").expect(200).text()).contains(why);
            assertThat(old.api()
                            .post("/roles", Map.of("name", name, "policies", "readonly"))
                            .expect(422)
                            .text())
                    .contains(why);
            old.api()
                    .post("/policies", Map.of("name", name, "rules", StartingPoint.DEPLOYER.rules()))
                    .expect(201);
            assertThat(Recorded.told(Recorded.about(old, name)))
                    .containsExactly("policy.create attempt api", "policy.create success api");
            WebUser user = WebUser.signedIn(old.console().address(), old.operatorSecret());
            assertThat(user.get("/roles").expect(200).text()).contains(why);
            List.of("/", "/access", "/policies/_new", "/policies/" + name + "/access")
                    .forEach(page -> user.get(page).expect(200));
        }
    }
}
