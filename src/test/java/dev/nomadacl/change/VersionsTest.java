package dev.nomadacl.change;

import static dev.nomadacl.testing.Agreement.values;
import static dev.nomadacl.testing.Orders.clients;
import static dev.nomadacl.testing.Orders.creating;
import static dev.nomadacl.testing.Orders.revoking;
import static dev.nomadacl.testing.Orders.rotating;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.sandbox.LocalNomad;
import dev.nomadacl.testing.Agreement;
import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.Disturb;
import dev.nomadacl.testing.Fault;
import dev.nomadacl.testing.NomadBinaries;
import dev.nomadacl.testing.Nomads;
import dev.nomadacl.testing.Request;
import dev.nomadacl.testing.Rig;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class VersionsTest {
    @BeforeAll
    static void startServers() {
        Nomads.startAhead(NomadBinaries.VERSIONS);
    }

    @ParameterizedTest
    @CsvSource({
        "1.3.14, false, false, false",
        "1.4.9, true, false, false",
        "1.5.0, true, true, false",
        "1.6.3, true, true, true",
        "1.9.7, true, true, true",
        "1.11.3, true, true, true"
    })
    void runsTheMainFlows(String version, boolean lifetimesAndRoles, boolean sso, boolean editsExpiring) {
        try (Rig rig = Rig.on(version).start()) {
            livesAWholeLife(rig, lifetimesAndRoles ? "1h" : "never");
            stopsForARevokedOperator(rig);
            if (lifetimesAndRoles) {
                keepsExpiryAndRolesOrRefusesToRename(rig, editsExpiring);
            } else {
                refusesLifetimesAndRoles(rig, version);
            }
            OutsideEdits.ofTokensAndPolicies(rig);
            if (lifetimesAndRoles) {
                OutsideEdits.ofRoles(rig);
            }
            if (sso) {
                OutsideEdits.ofSso(rig);
            }
        }
    }

    @Test
    void letsTheOldestServerDecide() {
        List<LocalNomad> servers = LocalNomad.cluster(List.of(NomadBinaries.of("1.4.9"), NomadBinaries.of("1.3.14")));
        try (Rig rig = new Rig(servers.get(0)).start()) {
            refusesLifetimesAndRoles(rig, "1.3.14");
            livesAWholeLife(rig, "never");
        } finally {
            servers.forEach(LocalNomad::close);
        }
    }

    private static void livesAWholeLife(Rig rig, String ttl) {
        Api api = rig.api();
        Agreement agreement = Agreement.on(rig, "life");
        rig.proxy().faults(Disturb.first(Request::createsToken, Fault.dropReply(), Fault.reset()));
        String made = Agreement.succeeds(api, api.start(creating("life", 20, "ttl", ttl)), 20);
        String rotation = Agreement.succeeds(api, api.start(rotating(agreement.holdsFor(made), "0s")), 20);
        List<String> replacements = agreement.holdsFor(made, rotation);
        assertThat(values(api.tokens("life").path("items"), "ttl")).hasSize(20).containsOnly(ttl);

        rig.proxy().faults(Disturb.first(Disturb::deletes, Fault.dropReply()));
        Agreement.succeeds(api, api.start(revoking(replacements)), 20);
        assertThat(agreement.holdsFor(made, rotation)).isEmpty();
        assertThat(values(agreement.events("token.revoke", "success"), "source"))
                .containsOnly("api");

        String endless = api.create(clients("endless", 1, "ttl", "never"))
                .get(0)
                .path("accessorId")
                .asString();
        api.call("PATCH", "/tokens/" + endless, Map.of("name", "renamed")).expect(200);
        assertThat(rig.admin().token(endless).path("Name").asString()).isEqualTo("renamed");
        assertThat(rig.admin().token(endless).hasNonNull("ExpirationTime")).isFalse();
    }

    private static void stopsForARevokedOperator(Rig rig) {
        JsonNode leaver = rig.manager("leaver");
        rig.proxy()
                .faults(Disturb.at(
                        1,
                        Request::createsToken,
                        () -> rig.admin().deleteToken(leaver.path("AccessorID").asString())));

        JsonNode batch = rig.api()
                .awaitEnd(
                        rig.api().as(leaver.path("SecretID").asString()).start(creating("denied", 5, "ttl", "never")));

        assertThat(batch.path("stopReason").asString()).contains("no longer accepts");
        assertThat(batch.path("pending").asInt()).isEqualTo(5);
    }

    private static void refusesLifetimesAndRoles(Rig rig, String oldest) {
        int writes = rig.proxy().count(Disturb::writes);
        for (Object order :
                List.of(creating("refused", 1), creating("refused", 1, "ttl", "never", "roles", List.of("any")))) {
            assertThat(rig.api().post("/batches", order).expect(422).text()).contains("has a server on " + oldest);
        }
        assertThat(rig.proxy().count(Disturb::writes)).isEqualTo(writes);
    }

    private static void keepsExpiryAndRolesOrRefusesToRename(Rig rig, boolean editsExpiring) {
        rig.admin().createRole("deployer", "deploy");
        String byTtl = rig.api()
                .create(clients("expiring", 1, "roles", List.of("deployer")))
                .get(0)
                .path("accessorId")
                .asString();
        String byTime = rig.admin()
                .createToken(Map.of(
                        "Name",
                        "expiring",
                        "Type",
                        "client",
                        "Roles",
                        List.of(Map.of("Name", "deployer")),
                        "ExpirationTime",
                        Instant.now().plusSeconds(3_600).toString()))
                .path("AccessorID")
                .asString();
        for (String accessor : List.of(byTtl, byTime)) {
            JsonNode before = rig.admin().token(accessor);

            rig.api()
                    .call("PATCH", "/tokens/" + accessor, Map.of("name", "kept"))
                    .expect(editsExpiring ? 200 : 422);
            rig.api()
                    .call("PATCH", "/tokens/" + accessor, Map.of("owner", "anyone"))
                    .expect(200);

            JsonNode after = rig.admin().token(accessor);
            assertThat(after.path("Name").asString()).isEqualTo(editsExpiring ? "kept" : "expiring");
            assertThat(List.of("ExpirationTime", "Roles", "SecretID"))
                    .allMatch(field ->
                            before.hasNonNull(field) && before.path(field).equals(after.path(field)));
        }
    }
}
