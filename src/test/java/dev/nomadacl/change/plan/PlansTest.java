package dev.nomadacl.change.plan;

import static dev.nomadacl.testing.Agreement.eventually;
import static dev.nomadacl.testing.Agreement.values;
import static dev.nomadacl.testing.Orders.clients;
import static dev.nomadacl.testing.Orders.creating;
import static dev.nomadacl.testing.Orders.revoking;
import static dev.nomadacl.testing.Orders.rotating;
import static dev.nomadacl.testing.Rig.unique;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.testing.Agreement;
import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.Rig;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class PlansTest {

    private final Rig rig = Rig.shared();

    private final Api api = rig.api();
    private final String name = unique("plan");
    private final Agreement agreement = Agreement.on(rig, name);

    @Test
    void neverRevokesTheCallersTokenOrTheConsoles() {
        for (String guarded : List.of(rig.operatorAccessor(), rig.consoleAccessor())) {
            api.call("DELETE", "/tokens/" + guarded, null).expect(409);
            api.post("/batches", revoking(List.of(guarded.toUpperCase(Locale.ROOT))))
                    .expect(422);
            api.post("/batches", rotating(List.of(guarded), "0s")).expect(422);
            api.post("/batches", rotating(List.of(guarded), "1h")).expect(422);
            String other = rig.client(name, "readonly").path("AccessorID").asString();

            JsonNode batch = api.run(revoking(List.of(guarded, other)));

            assertThat(batch.at("/leftOut/0/examples/0/accessorId").asString()).isEqualTo(guarded);
            assertThat(rig.inNomad("")).contains(guarded).doesNotContain(other);
        }
    }

    @Test
    void sparesTheTokenThatARollbackIsAskedWith() {
        String id = api.run(creating(name, 3, "type", "management", "policies", List.of()))
                .path("id")
                .asString();
        JsonNode own = api.secrets(id).get(1);

        Api.Reply rollback = api.as(own.path("secretId").asString()).post("/batches/" + id + "/rollback", null);

        Agreement.succeeds(api, rollback.expect(202).json().path("id").asString(), 2);
        assertThat(agreement.holdsFor(id))
                .containsExactly(own.path("accessorId").asString());
    }

    @ParameterizedTest
    @ValueSource(strings = {"vault-", "OIDC-", "JWT-"})
    void leavesManagedTokensOutOfAllButRevocation(String prefix) {
        List<String> managed =
                List.of(rig.client(prefix + name, "readonly").path("AccessorID").asString());

        assertThat(List.of(
                        api.post("/batches", rotating(managed, "0s")),
                        api.post("/batches", Map.of("clone", managed)),
                        api.post("/batches", Map.of("edit", managed, "name", "mine")),
                        api.call("PATCH", "/tokens/" + managed.get(0), Map.of("policies", List.of("deploy")))))
                .allSatisfy(reply -> assertThat(reply.expect(422).text()).contains("Something else manages it"));
        assertThat(rig.inNomad(prefix + name)).isEqualTo(managed);
        api.call("DELETE", "/tokens/" + managed.get(0), null).expect(204);
    }

    @Test
    void countsWhatIsAlreadyGoneAsDoneButNotASecretInPlaceOfAnAccessor() {
        JsonNode token = rig.client(name, "readonly");

        assertThat(api.post("/batches", revoking(List.of(token.path("SecretID").asString())))
                        .expect(422)
                        .text())
                .contains("This is a secret");
        Agreement.succeeds(api, api.start(revoking(List.of(UUID.randomUUID().toString()))), 1);

        assertThat(rig.inNomad(name)).hasSize(1);
    }

    @Test
    void clonesGrantsScopeAndLifetimeWithoutADeletedRole() {
        JsonNode role = rig.admin().createRole(name, "deploy");
        String made =
                api.start(creating(name, 1, "roles", List.of(name), "global", true, "ttl", "90m", "note", "nightly"));
        List<String> original = agreement.holdsFor(made);
        rig.admin().call("DELETE", "/v1/acl/role/" + role.path("ID").asString(), null);

        String id = api.start(Map.of("clone", original, "name", "{name}-copy"));

        JsonNode copy =
                api.get("/tokens/" + agreement.holdsFor(made, id).get(1)).json();
        assertThat(Stream.of("name", "policies/0", "ttl", "global", "note")
                        .map(field -> copy.at("/" + field).asString()))
                .containsExactly(name + "-copy", "readonly", "1h30m", "true", "nightly");
        assertThat(copy.path("roles")).isEmpty();
    }

    @Test
    void skipsOneTokenForEachThatExistsWithTheSameGrants() {
        String first = Agreement.succeeds(api, api.start(creating(name, 2)), 2);
        Map<String, ?> file = Map.of(
                "create",
                List.of(clients(name, 3), clients(name, 1, "policies", List.of("deploy"))),
                "skipExisting",
                true);

        String second = Agreement.succeeds(api, api.start(file), 2);
        String third = Agreement.succeeds(api, api.start(file), 0);

        assertThat(agreement.holdsFor(first, second, third)).hasSize(4);
    }

    @Test
    void reissuesAnExportedListOnARebuiltCluster() {
        rig.admin().createRole(name, "deploy");
        api.run(Map.of(
                "create",
                List.of(
                        clients(name + ", \"quoted\"", 2, "roles", List.of(name), "ttl", "90m", "owner", "=ops"),
                        clients(
                                name + "-root",
                                1,
                                "type",
                                "management",
                                "policies",
                                List.of(),
                                "ttl",
                                "never",
                                "global",
                                true))));
        rig.client(name + "-{n}", "deploy", "readonly");
        eventually(() -> assertThat(essentials(api)).hasSize(4));

        try (Rig rebuilt = Rig.standard().start()) {
            rebuilt.admin().createRole(name, "deploy");
            for (String format : List.of("csv", "jsonl")) {
                String export = api.get("/tokens/export?format=" + format + "&q=" + name)
                        .expect(200)
                        .text();

                String id = Agreement.succeeds(rebuilt.api(), rebuilt.api().start(export), 4);

                assertThat(essentials(rebuilt.api())).containsExactlyInAnyOrderElementsOf(essentials(api));
                rebuilt.api().run(revoking(values(rebuilt.api().secrets(id), "accessorId")));
            }
        }
    }

    private List<ObjectNode> essentials(Api console) {
        return console.tokens(name)
                .path("items")
                .valueStream()
                .map(token ->
                        ((ObjectNode) token).retain("name", "type", "policies", "roles", "global", "ttl", "owner"))
                .toList();
    }
}
