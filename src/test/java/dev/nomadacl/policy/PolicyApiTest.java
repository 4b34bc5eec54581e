package dev.nomadacl.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.audit.AuditEvent;
import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.Recorded;
import dev.nomadacl.testing.Rig;
import dev.nomadacl.testing.WebUser;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class PolicyApiTest {
    private static final String READ = "namespace \"prod\" { policy = \"read\" }\n";
    private static final String EXEC =
            "namespace \"prod\" {\n  policy = \"read\"\n  capabilities = [\"alloc-exec\"]\n}\n";

    private final Rig rig = Rig.shared();
    private final Api api = rig.api();
    private final String name = Rig.unique("policy");
    private final String path = "/policies/" + name;

    @Test
    void aCreationLeavesNoNomadErrorInTheLog() {
        api.post("/policies", Map.of("name", name, "rules", READ)).expect(201);
        assertThat(api.audit("action:nomad.error " + name)).isEmpty();
    }

    @Test
    void eachWriteIsRecordedOnceAfterItsAttemptAndNeverAsOutside() {
        api.post("/policies", Map.of("name", name, "rules", READ, "reason", "New team"))
                .expect(201);
        api.call("PATCH", path, Map.of("rules", EXEC)).expect(200);
        api.call("PATCH", path, Map.of("rules", EXEC)).expect(200);
        assertThat(inNomad().path("Rules").asString()).isEqualTo(EXEC);
        api.call("DELETE", path + "?reason=Done", null).expect(204);
        api.get(path).expect(404);

        List<AuditEvent> events = Recorded.about(rig, name);
        assertThat(Recorded.told(events))
                .containsExactly(
                        "policy.create attempt api",
                        "policy.create success api",
                        "policy.update attempt api",
                        "policy.update success api",
                        "policy.delete attempt api",
                        "policy.delete success api");
        assertThat(events.get(1).operationId())
                .isNotNull()
                .isEqualTo(events.get(0).operationId())
                .isNotEqualTo(events.get(2).operationId());
        assertThat(events.get(1).reason()).isEqualTo("New team");
        assertThat(events.get(5).reason()).isEqualTo("Done");
    }

    @Test
    void anEditKeepsTheDescriptionAndTheWorkload() {
        rig.admin().createWorkloadPolicy(name, "Kept", READ);

        api.call("PATCH", path, Map.of("rules", EXEC)).expect(200);

        assertThat(inNomad().path("Description").asString()).isEqualTo("Kept");
        assertThat(inNomad().at("/JobACL/JobID").asString()).isEqualTo("web");
        assertThat(Recorded.told(Recorded.about(rig, name)))
                .containsExactly(
                        "policy.create success outside", "policy.update attempt api", "policy.update success api");

        api.call("PATCH", path, "{\"jobAcl\": null}").expect(200);
        assertThat(inNomad().at("/JobACL/JobID").asString("")).isEmpty();
    }

    @Test
    void neitherACreateNorAStaleEditOverwrites() {
        rig.admin().createPolicy(name, READ);
        String version = api.get(path).expect(200).header("ETag");
        rig.admin().createPolicy(name, EXEC);

        api.post("/policies", Map.of("name", name, "rules", "")).expect(409);
        api.with("If-Match", version).call("PATCH", path, Map.of("rules", "")).expect(409);
        api.with("If-Match", version).call("DELETE", path, null).expect(409);

        assertThat(inNomad().path("Rules").asString()).isEqualTo(EXEC);
    }

    @Test
    void ofEditsFromOneVersionOnlyOneWins() {
        String version =
                api.post("/policies", Map.of("name", name, "rules", READ)).header("ETag");

        List<CompletableFuture<Integer>> edits = IntStream.range(0, 4)
                .mapToObj(n -> CompletableFuture.supplyAsync(
                        () -> api.with("If-Match", version)
                                .call("PATCH", path, Map.of("description", "Edit " + n))
                                .status(),
                        task -> new Thread(task).start()))
                .toList();

        assertThat(edits.stream().map(CompletableFuture::join)).containsExactlyInAnyOrder(200, 409, 409, 409);
    }

    @Test
    void aDryRunSaysWhoGainsAndLeavesOutWhoHadItAlready() {
        rig.admin().createPolicy(name, READ);
        rig.admin().createPolicy(name + "-shell", EXEC);
        rig.client(name + "-direct", name);
        rig.client(name + "-has-it", name, name + "-shell");
        String role = rig.admin().createRole(name, name).path("ID").asString();
        rig.admin()
                .createToken(Map.of("Name", name + "-by-role", "Type", "client", "Roles", List.of(Map.of("ID", role))));

        JsonNode impact = api.call("PATCH", path + "?dryRun=true", Map.of("rules", EXEC))
                .expect(200)
                .json()
                .path("impact");

        assertThat(impact.path("holders").asInt()).isEqualTo(3);
        assertThat(impact.path("groups")).hasSize(1);
        assertThat(impact.at("/groups/0/tokens").findValuesAsString("name"))
                .containsExactly(name + "-by-role", name + "-direct");
        assertThat(impact.at("/groups/0/change/rows").toString())
                .isEqualTo(
                        "[{\"scope\":\"namespace\",\"name\":\"prod\",\"path\":\"\",\"gained\":[\"alloc-exec\"],\"lost\":[],\"except\":[]}]");
        assertThat(inNomad().path("Rules").asString()).isEqualTo(READ);
        JsonNode listed = api.get("/policies?q=" + name + "+-shell").json().at("/items/0");
        assertThat(listed.path("tokens").asInt()).isEqualTo(3);
        assertThat(listed.at("/roles/0").asString()).isEqualTo(name);
    }

    @Test
    void creatingANameThatOldTokensCarryIsAnImpact() {
        rig.client(name, name);

        JsonNode impact = api.post("/policies?dryRun=true", Map.of("name", name, "rules", READ))
                .expect(200)
                .json()
                .path("impact");

        assertThat(impact.path("affected").asInt()).isOne();
        assertThat(impact.at("/notes/0").asString()).contains("already on 1 token");
    }

    @Test
    void aVersionFromBeforeADeletionCanBeRestored() {
        api.post("/policies", Map.of("name", name, "description", "First", "rules", READ))
                .expect(201);
        api.call("PATCH", path, Map.of("description", "Second", "rules", EXEC)).expect(200);
        api.call("DELETE", path, null).expect(204);

        JsonNode versions = api.get(path + "/versions").expect(200).json().path("items");
        assertThat(versions.findValuesAsString("description")).containsExactly("Second", "First");
        api.post(path + "/versions/" + versions.at("/1/id").asString() + "/restore", null)
                .expect(201);

        assertThat(inNomad().path("Rules").asString()).isEqualTo(READ);
        assertThat(inNomad().path("Description").asString()).isEqualTo("First");
    }

    @Test
    void versionsArePagedAndTheOldestCanBeRestored() {
        api.post("/policies", Map.of("name", name, "description", "0", "rules", READ))
                .expect(201);
        IntStream.rangeClosed(1, 52)
                .forEach(n ->
                        api.call("PATCH", path, Map.of("description", "" + n)).expect(200));

        JsonNode newer = api.get(path + "/versions").expect(200).json();
        String older = "?before=" + newer.path("next").asLong();
        JsonNode rest = api.get(path + "/versions" + older).expect(200).json();

        assertThat(newer.findValuesAsString("description"))
                .hasSize(50)
                .startsWith("52")
                .endsWith("3");
        assertThat(rest.findValuesAsString("description")).containsExactly("2", "1", "0");
        assertThat(rest.path("next").isNull()).isTrue();
        assertThat(api.get(path + "/versions?limit=2").json().path("items")).hasSize(2);
        api.get(path + "/versions?before=last").expect(422);

        String oldest = path + "/versions/" + rest.at("/items/2/id").asString();
        WebUser user = WebUser.signedIn(rig.console().address(), rig.operatorSecret());
        assertThat(user.get(path).expect(200).text())
                .contains(path + older, ">current<")
                .doesNotContain(oldest + '"', ">Newest<");
        assertThat(user.get(path + older).expect(200).text())
                .contains(oldest + '"', ">Newest<")
                .doesNotContain(">current<", ">Older<");

        api.post(oldest + "/restore", null).expect(200);
        assertThat(inNomad().path("Description").asString()).isEqualTo("0");
        api.post(oldest.replace(name, "readonly") + "/restore", null).expect(404);
        api.post(path + "/versions/first/restore", null).expect(404);
    }

    @Test
    void aMaskedVersionIsNotRestored() {
        api.post("/policies", Map.of("name", name, "rules", "# " + UUID.randomUUID() + "\n" + READ))
                .expect(201);
        api.call("PATCH", path, Map.of("rules", EXEC)).expect(200);

        JsonNode first = api.get(path + "/versions").json().at("/items/1");

        assertThat(first.path("masked").asBoolean()).isTrue();
        assertThat(api.post(path + "/versions/" + first.path("id").asString() + "/restore", null)
                        .expect(422)
                        .text())
                .contains("[masked]");
        assertThat(inNomad().path("Rules").asString()).isEqualTo(EXEC);
    }

    @Test
    void nomadHasTheLastWordAndItsRefusalIsRecorded() {
        assertThat(api.post("/policies", Map.of("name", name, "rules", "namespace {{"))
                        .expect(422)
                        .text())
                .contains("Nomad refused it");

        assertThat(Recorded.told(Recorded.about(rig, name)))
                .containsExactly("policy.create attempt api", "policy.create failure api");
    }

    @Test
    void badInputChangesNothing() {
        api.post("/policies", Map.of("name", "two words")).expect(422);
        api.post("/policies", Map.of("name", name, "description", "é".repeat(129)))
                .expect(422);
        api.post("/policies", Map.of("name", name, "rule", READ)).expect(422);
        api.post("/policies", Map.of("name", name, "jobAcl", Map.of("jobId", "web")))
                .expect(422);
        api.post("/policies?dryrun=true", Map.of("name", name)).expect(422);
        api.post("/policies", Map.of("name", name, "rules", "#".repeat(1_000_001)))
                .expect(413);
        assertThat(api.post("/policies", Map.of("name", rig.operatorSecret()))
                        .expect(422)
                        .text())
                .doesNotContain(rig.operatorSecret());
        api.get(path).expect(404);
    }

    @Test
    void anAuditorLintsAndBuildsButDoesNotWrite() {
        Api auditor =
                api.as(rig.client(name, "console-auditor").path("SecretID").asString());

        JsonNode problem = auditor.post("/policies/_lint", Map.of("rules", "namespace \"a\" {\n  polcy = \"read\"\n}"))
                .expect(200)
                .json()
                .at("/problems/0");
        assertThat(List.of(problem.path("line").asInt(), problem.path("column").asInt()))
                .containsExactly(2, 3);
        assertThat(auditor.post("/policies/_build", Map.of("rows", List.of(Map.of("namespace", "a", "level", "read"))))
                        .expect(200)
                        .json()
                        .path("rules")
                        .asString())
                .contains("namespace \"a\"");
        for (String rows :
                List.of("[{\"namespace\": \"a\"}]", "[{\"levle\": \"read\"}]", "[null]", "null", "7", "[]")) {
            auditor.post("/policies/_build", "{\"rows\": " + rows + "}").expect(422);
        }
        auditor.post("/policies/_build", "{}").expect(422);
        auditor.post("/policies", Map.of("name", name)).expect(403);
    }

    private JsonNode inNomad() {
        return rig.admin().call("GET", "/v1/acl/policy/" + name, null).body();
    }
}
